"""The entry point: reads the arguments, runs the subcommand, and turns any failure into a message and a status."""

import gc
import io
import os
import sys
from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from fizzle.core.errors import Refusal
from fizzle.saves.errors import SaveError, cause_of, harmless
from fizzle.tui.cli.output import say, warn

DONE, SAVE_FAILED, BAD_INPUT = 0, 1, 2
_INTERRUPTED, _PIPE_CLOSED = 130, 141
_SHARED = {
    "--game": ("NAME", "the saved game to use, or the path of a .json save; one is started if there is none"),
    "--saves": ("DIR", "the saves folder (default: FIZZLE_HOME, else your data folder)"),
    "--rules": ("FILE", "a TOML file of house rules"),
}
_DEFAULTS = {"game": None, "saves": None, "rules": None, "json": False, "keep_going": False, "seed": None}


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _dispatch(parse_arguments(arguments))
    except (Refusal, SaveError) as error:
        warn(error)
        if isinstance(error, Refusal):
            return BAD_INPUT
        return SAVE_FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes standard output once more as it exits, and would report the same failure again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        warn(f"{cause_of(error)}. Check where the output is going.")
        return SAVE_FAILED
    return status


def _dispatch(options: Namespace) -> int:
    # Each subcommand is imported when it is wanted, so that none waits for another's libraries.
    if options.command in (None, "demo"):
        # Start-up makes many objects and no garbage. The app turns collection back on once it is drawn.
        gc.disable()
        from fizzle.tui.cli.opening import open_app

        return open_app(options)
    if options.command == "run":
        # A record only grows, and collecting at the usual rate would walk all of it again and again.
        gc.set_threshold(100_000)
        from fizzle.tui.cli.run import run_script

        if run_script(options):
            return DONE
        return BAD_INPUT
    if options.command == "share":
        from fizzle.tui.cli.share import share_game

        share_game(options)
        return DONE
    from fizzle.tui.cli.printing import print_or_write

    print_or_write(options)
    return DONE


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(harmless(message))


class _ShowVersion(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Too slow to import at every start.

        say(f"fizzle {version('ogre-fizzle')}")
        parser.exit()


def parse_arguments(arguments: Sequence[str] | None) -> Namespace:
    # With no defaults of their own, options can stand before the subcommand or after it.
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    for option, (value, meaning) in _SHARED.items():
        shared.add_argument(option, metavar=value, help=meaning)
    shared.add_argument("--seed", type=int, metavar="N", help="makes the app's own rolls repeatable")
    as_json = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    as_json.add_argument("--json", action="store_true", help="answer in JSON")
    to_file = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    to_file.add_argument("--output", metavar="FILE", help="write to this file, in UTF-8, instead of printing")

    parser: ArgumentParser = _Parser(
        prog="fizzle",
        description="A referee's aid for cruise missiles in Ogre. With no command, opens the game last played.",
        epilog="Exit status: 0 done, 2 bad input, 1 could not read or write a save.",
        parents=[shared],
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, meaning: str, *more: ArgumentParser) -> ArgumentParser:
        return commands.add_parser(name, help=meaning, description=meaning, parents=[shared, *more])

    add("demo", "learn the app in a two-minute guided game")
    run = add("run", "play a script without the app; saves nothing unless given --game", as_json)
    run.add_argument("file", metavar="FILE", help="the script or spreadsheet, or - for standard input")
    run.add_argument("--keep-going", action="store_true", help="go on after a bad line")
    add("games", "list the saved games", as_json)
    odds = add("odds", "print the exact odds for some shots", as_json)
    odds.add_argument("shots", metavar="SHOTS", nargs="*", help='as after `fire`, such as "2 gev, 5 inf"')
    odds.add_argument("--flown", type=int, default=1, metavar="N", help="hexes from the launch hex (default: 1)")
    odds.add_argument("--offboard", action="store_true", help="the missile comes from off the board")
    table = add("table", "print what a full and a reduced blast do to one target")
    table.add_argument("target", metavar="TARGET", nargs="+", help="what, how far and in what, such as hvy 3 forest")
    export = add("export", "print a game's record as a Markdown battle report", to_file)
    export.add_argument("name", metavar="NAME", help="the saved game")
    form = export.add_mutually_exclusive_group()
    form.add_argument("--html", action="store_true", help="print the report as one web page, with the board drawn")
    form.add_argument("--script", action="store_true", help="print a script that plays it again instead")
    form.add_argument("--setup", action="store_true", help="print a script of its map and starting forces instead")
    form.add_argument("--units", action="store_true", help="print its roster as a CSV file that loads again instead")
    form.add_argument("--discord", action="store_true", help="print the report as Discord messages")
    form.add_argument("--bbcode", action="store_true", help="print the report for a forum")
    form.add_argument("--board", action="store_true", help="draw the board instead; give --output a .png or .svg file")
    export.add_argument("--turn", metavar="N", help="keep the report or picture to one player's turn, or to the `last`")
    export.add_argument("--secrets", action="store_true", help="include the hidden units and the notes")
    export.add_argument("--side", help="keep the roster to one side, with its own hidden units")
    add("card", "print a web page with the tables of the rules in force, for one sheet of paper", to_file)
    share = add("share", "serve a saved game's page for the table, until it is stopped")
    share.add_argument("name", metavar="NAME", help="the saved game")
    share.add_argument("--port", metavar="N", help="the port, or 0 for any free one (default: 8642, if it is free)")
    share.add_argument("--lan", action="store_true", help="let other devices on the network see it")
    add("rules", "print the rules in force as a house-rules file to start from", to_file)
    return parser.parse_args(arguments, Namespace(**_DEFAULTS, output=None))
