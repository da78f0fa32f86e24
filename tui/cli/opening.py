"""Opening the app."""

import sys
from argparse import Namespace
from contextlib import closing

from fizzle.core.errors import Refusal
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.tui.files import read_rules
from fizzle.tui.workspace import Workspace


def open_app(options: Namespace) -> int:
    folder = None if options.command == "demo" else SavesFolder(options.saves)
    rules = read_rules(options.rules) if options.rules else None
    if not (sys.stdin and sys.stdin.isatty()):
        if folder and (path := folder.chosen_or_last(options.game)).exists():
            GameFile(path).close()  # A locked or unreadable game is the more useful thing to report.
        raise Refusal("The app needs a terminal. To play lines from a pipe or a file, use `fizzle run -`.")
    with closing(Workspace(folder, rules, options.seed)) as workspace:
        words = workspace.start(options.game) if folder else []
        # After the game is open, so that a locked or damaged one is refused without waiting for Textual.
        from fizzle.tui.app import FizzleApp

        app = FizzleApp(workspace, words)
        app.run()
        return app.return_code or 0
