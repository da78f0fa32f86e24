"""Loading scripts and rules files, in whatever form an editor saved them."""

import io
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

_EXPORT_HEADING = "# Fizzle game:"
_WAIT_FOR_A_WRITER = 1.0
_LARGEST_READ = 1 << 20
_WIDEST_CHARACTER = 4
_LOADABLE = (".csv", ".tsv", ".xlsx", ".ods", ".txt", ".toml")
_SAVE = re.compile(r'\s*\{\s*"game"\s*:')


def _text(data: bytes) -> str:
    import logging

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # It would write on the screen, even of an empty file.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text[:4] and text[:8].strip("\0"):
        raise Refusal("It is not text, or is UTF-16 that is piped or has no byte-order mark. Save it as UTF-8.")
    return text


def _whole(stream: io.BufferedReader) -> Iterator[str]:
    """Yield a file's text in pieces. Of a file that is too large, read only enough to pass the limit."""
    blocks = iter(lambda: stream.read(_LARGEST_READ), b"")
    data = b"".join(islice(blocks, _WIDEST_CHARACTER * limits.SCRIPT_BYTES // _LARGEST_READ + 1))
    text = _text(data)
    if text.startswith(_EXPORT_HEADING) and stream.peek(1):
        text = _text(data + b"".join(islice(blocks, limits.EXPORTED_SCRIPT_BYTES // _LARGEST_READ)))
    return (text[start : start + _LARGEST_READ] for start in range(0, len(text), _LARGEST_READ))


def _piped(stream: io.BufferedReader) -> Iterator[str]:
    """Yield a pipe's text as it arrives, holding back an unfinished line unless it is already too long."""
    data = b""
    while arrived := stream.read1(_LARGEST_READ):
        data += arrived
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if len(data) - end > _WIDEST_CHARACTER * limits.LINE_LENGTH:
            end = len(data)
        yield _text(data[:end])
        data = data[end:]
    yield _text(data)


def _decoded(stream: io.BufferedReader) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    with stream:
        yield from map(newlines.decode, _whole(stream) if stream.seekable() else _piped(stream))
    yield newlines.decode("", final=True)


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
