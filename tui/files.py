"""Reading the files that people write, in whatever form their editor saved them."""

import codecs
import io
import os
import re
import select
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.rules_file import changed_by, read_changes
from fizzle.core.model.tables import Changes
from fizzle.saves.errors import cause_of
from fizzle.saves.names import path_as_typed

_OR_WINDOWS_1252 = "fizzle-or-windows-1252"
_EXPORT_HEADING = "# Fizzle game:"
_WAIT_FOR_A_WRITER = 1.0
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


def lines_of(stream: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it arrives. One that is too long is cut just past the limit, to be refused."""
    size, in_long_line = 0, False
    limit = limits.SCRIPT_BYTES
    with _as_text(stream) as text:
        while piece := text.readline(limits.LINE_LENGTH + 1):
            if size == 0 and piece.startswith(_EXPORT_HEADING):
                limit = limits.EXPORTED_SCRIPT_BYTES
            size += len(piece.encode())
            if size > limit:
                limits.enforce(size, limit, "a file holds", f"bytes ({limit // 1_000_000} MB)", "Split it.")
            if not in_long_line:
                yield piece.removesuffix("\n")
            in_long_line = not piece.endswith("\n")


def _opened(path: Path, *, files_only: bool) -> io.BufferedReader:
    if files_only and path.exists() and not (path.is_file() or path.is_dir()):
        raise Refusal("It is a pipe or a device, not a file. Save its lines in a file, and load that.")
    if sys.platform == "win32" or not path.is_fifo():
        return path.open("rb")
    # Opening a pipe in the usual way waits for ever if nothing writes to it.
    stream: io.BufferedReader = io.BufferedReader(io.FileIO(os.open(path, os.O_RDONLY | os.O_NONBLOCK)))
    is_ready, _, _ = select.select([stream], [], [], _WAIT_FOR_A_WRITER)
    os.set_blocking(stream.fileno(), True)
    if not is_ready and not stream.peek(1):
        stream.close()
        raise Refusal("It is a pipe that nothing is writing to. Name a file, or pipe lines to `fizzle run -`.")
    return stream


def read_lines(name: str, *, files_only: bool = False) -> list[str]:
    try:
        rest = lines_of(_opened(path_as_typed(name), files_only=files_only))
        lines = list(islice(rest, 1))
        if not _SAVE.match("".join(lines)):
            lines += rest
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {cause_of(error)}. Check the file's name.") from None
    except (ValueError, RuntimeError):
        raise Refusal(f"{name} is not a file's name. Check it.") from None
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
    if _SAVE.match("".join(lines[:5])):
        raise Refusal(f"{name} is a saved game, not a script. Open it with `open {name}` in the app, or `--game`.")
    return lines


def read_rules(name: str, *, files_only: bool = False) -> Changes:
    """The changes in a rules file, once they are seen to be valid."""
    lines = read_lines(name, files_only=files_only)
    try:
        limits.enforce(max(map(len, lines), default=0), limits.LINE_LENGTH, "a line holds", "characters", "Split it.")
        changes = read_changes("\n".join(lines))
        changed_by(changes)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
    return changes
