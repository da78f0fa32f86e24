"""The system's clipboard."""

import os
import sys
from contextlib import suppress

_PATIENCE = 1.0  # In seconds.


def copy(text: str) -> None:
    """Hand text to the system's clipboard, if there is one and it answers in time."""
    import subprocess

    # In a process of its own, because the tools that pyperclip runs can hang, or print over the app's screen.
    with suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(
            [sys.executable, "-P", "-m", "pyperclip", "--copy"],
            input=text.encode(errors="replace"),
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_PATIENCE,
        )
