"""Printing for the command line. Control characters are made harmless, so that no file can command a terminal."""

import errno
import sys
from contextlib import suppress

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
        with suppress(OSError):  # The terminal may have been closed.
            print(f"fizzle: {harmless(str(text))}", file=sys.stderr)
