"""The entry point: picks the subcommand, and turns every failure into a message and an exit status."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from fizzle.core.errors import Refusal
from fizzle.saves.errors import SaveError, cause_of
from fizzle.tui.cli.arguments import parse_arguments
from fizzle.tui.cli.output import warn

DONE, SAVE_FAILED, BAD_INPUT = 0, 1, 2
_INTERRUPTED, _PIPE_CLOSED = 130, 141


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
