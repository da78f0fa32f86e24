"""Stands in for `python -m pyperclip --copy`, and writes to a file in the test's folder."""

import sys
from pathlib import Path

if __name__ == "__main__":
    Path("clipboard.txt").write_text(sys.stdin.read(), encoding="utf-8")
