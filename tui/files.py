"""Loading scripts and rules files, in whatever form an editor saved them."""

import codecs
import io
import json
import os
import re
import select
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.house_rules import read_changes
from fizzle.core.model.tables import Changes
from fizzle.core.rules.rules_file import changed_by
from fizzle.saves.errors import cause_of
from fizzle.saves.names import path_as_typed

_OR_WINDOWS_1252 = "fizzle-or-windows-1252"
_EXPORT_HEADING = "# Fizzle game:"
_WAIT_FOR_A_WRITER = 1.0
_LARGEST_READ = 1 << 20
_LOADABLE = (".csv", ".tsv", ".xlsx", ".ods", ".txt", ".toml")
_SAVE = re.compile(r'\s*\{\s*"game"\s*:')


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Decode bytes that are not valid UTF-8 as Windows-1252, and say where decoding goes on."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)


def _decoded(stream: io.BufferedReader) -> Iterator[str]:
    """Yield the text of a stream of UTF-8, UTF-16, UTF-32 or Windows-1252, as much at a time as has arrived.

    Like JSON, a script begins with a byte-order mark or with ASCII, so its first bytes tell the Unicode forms apart.
    A detector that weighs the whole text cannot answer a pipe line by line, and takes some short UTF-8 for UTF-16.
    """
    with stream:
        data = stream.read1(_LARGEST_READ)
        encoding, errors = json.detect_encoding(data), "replace"
        if encoding.startswith("utf-8"):
            encoding, errors = "utf-8-sig", _OR_WINDOWS_1252
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
        while data:
            yield decoder.decode(data)
            data = stream.read1(_LARGEST_READ)
        yield decoder.decode(b"", final=True)


def arrivals(stream: io.BufferedReader) -> Iterator[list[str]]:
    """Yield a stream's lines in batches, each as soon as it has arrived. Refuse a stream that grows too large.

    A line that is too long is cut just past the limit, so that playing it is refused.
    """
    size = 0
    limit = limits.SCRIPT_BYTES
    unfinished = ""
    in_long_line = False
    for text in _decoded(stream):
        lines = []
        pieces, unfinished = io.StringIO(unfinished + text), ""
        while piece := pieces.readline(limits.LINE_LENGTH + 1):
            if len(piece) <= limits.LINE_LENGTH and not piece.endswith("\n"):
                unfinished = piece
                break
            if size == 0 and piece.startswith(_EXPORT_HEADING):
                limit = limits.EXPORTED_SCRIPT_BYTES
            size += len(piece.encode())
            if size > limit:
                break
            if not in_long_line:
                lines.append(piece.removesuffix("\n"))
            in_long_line = not piece.endswith("\n")
        if lines:
            yield lines
        so_far = size + len(unfinished.encode())
        limits.enforce(so_far, limit, "a file holds", f"bytes ({limit // 1_000_000} MB)", "Split it.")
    if unfinished and not in_long_line:
        yield [unfinished]


def lines_of(stream: io.BufferedReader) -> Iterator[str]:
    """Yield each line of a stream as soon as it arrives."""
    return chain.from_iterable(arrivals(stream))


def _opened(path: Path, *, files_only: bool) -> io.BufferedReader:
    """Open a file or a named pipe. Refuse an idle pipe, and with `files_only` any pipe or device."""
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
    """Return the lines of the named text file. Refuse one that cannot be read, is too large, or is a saved game.

    With `files_only`, refuse a pipe or a device too.
    """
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


def finished_file_name(typed: str) -> str | None:
    """Complete a partly typed path to the first file that `load` could take, or return None if there is none.

    A name that is already complete, or not yet begun, also gives None.
    """
    with suppress(OSError, ValueError, RuntimeError):
        start = re.split(r"[/\\]", typed)[-1]
        folder = Path(typed.removesuffix(start)).expanduser()
        names = [path.name for path in folder.iterdir() if path.suffix.casefold() in _LOADABLE]
        matches = [name for name in names if name.startswith(start) and name.isprintable()]
        if start and matches and start not in matches:
            return typed + min(matches).removeprefix(start)
    return None


def read_rules(name: str, *, files_only: bool = False) -> Changes:
    """Return the changes that the named house-rules file makes. Refuse a file that is not valid.

    With `files_only`, refuse a pipe or a device too.
    """
    lines = read_lines(name, files_only=files_only)
    try:
        limits.enforce(max(map(len, lines), default=0), limits.LINE_LENGTH, "a line holds", "characters", "Split it.")
        changes = read_changes("\n".join(lines))
        changed_by(changes)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
    return changes
