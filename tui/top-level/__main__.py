"""`python -m fizzle`. This folder is installed as `fizzle` itself."""

import sys

from fizzle.tui.cli.main import main

sys.exit(main())
