"""The system's clipboard."""

import os
import sys
from contextlib import suppress

_PATIENCE = 1.0  # In seconds.


def copy(text: str) -> None:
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
