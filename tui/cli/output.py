"""Everything that the command line prints goes through here, so that no file can make a terminal obey it."""

import errno
import sys

from fizzle.saves.errors import harmless


def say(text: str) -> None:
    try:
        print(harmless(text), flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # How Windows reports a closed pipe.
            raise BrokenPipeError from None
        raise


def warn(text: object) -> None:
    if sys.stderr:
        print(f"fizzle: {harmless(str(text))}", file=sys.stderr)
