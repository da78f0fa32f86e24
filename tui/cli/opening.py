"""Opening the app."""

import sys
from argparse import Namespace

from fizzle.core.errors import Refusal
from fizzle.saves.folder import SavesFolder
from fizzle.tui.desk import Desk
from fizzle.tui.files import read_rules


def open_app(options: Namespace) -> int:
    if options.command == "demo":
        desk, words = Desk(None, seed=options.seed), []
    else:
        desk = Desk(SavesFolder(options.saves), read_rules(options.rules) if options.rules else None, options.seed)
        words = desk.start(options.game)
    try:
        if not (sys.stdin and sys.stdin.isatty()):
            raise Refusal("The app needs a terminal. To play lines from a pipe or a file, use `fizzle run -`.")
        # After the game is open, so that a locked or damaged one is refused without waiting for Textual.
        from fizzle.tui.app import FizzleApp

        app = FizzleApp(desk, words)
        app.run()
        return app.return_code or 0
    finally:
        desk.session.close()
