"""Reading the files that people write, in whatever form their editor saved them."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.rules_file import changed_by, read_changes
from fizzle.core.model.tables import Changes
from fizzle.saves.errors import cause_of

_OR_WINDOWS_1252 = "fizzle-or-windows-1252"
_SAVE = re.compile(r'\s*\{\s*"game"\s*:')
_BOMS = (((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"), ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"))


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)


def _as_text(stream: io.BufferedReader) -> io.TextIOWrapper:
    head = stream.peek(4)[:4]
    encoding = next((name for marks, name in _BOMS if head.startswith(marks)), None)
    if encoding is None and len(head) > 1 and head[:2].count(0) == 1:
        encoding = "utf-16-be" if head[0] == 0 else "utf-16-le"
    return io.TextIOWrapper(stream, encoding or "utf-8-sig", "replace" if encoding else _OR_WINDOWS_1252)


def _check_size(size: int) -> None:
    limits.enforce(size, limits.SCRIPT_BYTES, "a file holds", "bytes (5 MB)", "Split it.")


def lines_of(stream: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it arrives. One that is too long is cut just past the limit, to be refused."""
    size, in_long_line = 0, False
    with _as_text(stream) as text:
        while piece := text.readline(limits.LINE_LENGTH + 1):
            size += len(piece.encode())
            _check_size(size)
            if not in_long_line:
                yield piece.removesuffix("\n")
            in_long_line = not piece.endswith("\n")


def path_as_typed(name: str) -> Path:
    """A terminal types a dropped file's name with a backslash before each space. On Windows one parts folders."""
    path = Path(name).expanduser()
    if os.sep == "/" and not path.exists():
        return Path(re.sub(r"\\(\W)", r"\1", name)).expanduser()
    return path


def read_lines(name: str) -> list[str]:
    try:
        path = path_as_typed(name)
        _check_size(path.stat().st_size)
        lines = list(lines_of(path.open("rb")))
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {cause_of(error)}. Check the file's name.") from None
    except (ValueError, RuntimeError):
        raise Refusal(f"{name} is not a file's name. Check it.") from None
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
    if _SAVE.match("".join(lines[:5])):
        raise Refusal(f"{name} is a saved game, not a script. Open it with `open {name}` in the app, or `--game`.")
    return lines


def read_rules(name: str) -> Changes:
    """The changes in a rules file, once they are seen to be valid."""
    lines = read_lines(name)
    try:
        limits.enforce(max(map(len, lines), default=0), limits.LINE_LENGTH, "a line holds", "characters", "Split it.")
        changes = read_changes("\n".join(lines))
        changed_by(changes)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
    return changes
