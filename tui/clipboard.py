"""The system's clipboard."""

import os
import sys

_PATIENCE = 1.0  # In seconds.


def copy(text: str) -> bool:
    """Hand text to the system's clipboard, and return whether there was one that answered in time."""
    import subprocess

    # In a process of its own, because the tools that pyperclip runs can hang, or print over the app's screen.
    try:
        subprocess.run(
            [sys.executable, "-P", "-m", "pyperclip", "--copy"],
            input=text.encode(errors="replace"),
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_PATIENCE,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True
