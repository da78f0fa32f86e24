"""Opening the app."""

import os
import sys
from argparse import Namespace
from contextlib import closing

from fizzle.core.errors import Refusal
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.tui.cli.output import warn
from fizzle.tui.files import read_rules
from fizzle.tui.games.workspace import Workspace

_CRASHED = 1


def open_app(options: Namespace) -> int:
    """Run the app until the referee quits, and return the exit status."""
    folder, rules = None, None
    if options.command != "demo":
        folder = SavesFolder(options.saves)
    if options.rules:
        rules = read_rules(options.rules)
    screen = sys.stdout if sys.platform == "win32" else sys.stderr
    if not all(stream and stream.isatty() for stream in (sys.stdin, screen)):
        if folder and (path := folder.chosen_or_last(options.game)).exists():
            GameFile(path).close()  # A locked or unreadable game is the more useful thing to report.
        raise Refusal(f"{_why_no_terminal()} To play lines from a file, use `fizzle run -`.")
    with closing(Workspace(folder, rules, options.seed)) as workspace:
        words = workspace.start(options.game) if folder else []
        # Neither the kitty keyboard protocol nor the mouse's position in pixels is of use, and both cause misreads.
        os.environ["TEXTUAL_SMOOTH_SCROLL"] = "0"
        if sys.platform != "win32":
            os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
        # After the game is open, so that a locked or damaged one is refused without waiting for Textual.
        from fizzle.tui.app import FizzleApp

        app = FizzleApp(workspace, words)
        app.run()
        for said in app.last_words or workspace.secure():
            warn(said.text)
        if app.return_code is None:
            return _CRASHED
        return app.return_code


def _why_no_terminal() -> str:
    # The window of Git Bash, MSYS2 and Cygwin may give a Windows program pipes, which look like redirection.
    if "MSYSTEM" in os.environ or os.environ.get("TERM_PROGRAM") == "mintty":
        return (
            "The app needs a terminal, which Git Bash and its like may not give it. "
            "Start it with `winpty fizzle`, or in Windows Terminal, with nothing redirected."
        )
    return "The app needs a terminal, with nothing redirected."
