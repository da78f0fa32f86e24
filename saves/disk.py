"""Writing files so that a crash or a full disk leaves either the old contents or the new."""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TypeVar

from fizzle.saves.errors import Held

if sys.platform != "win32":
    import fcntl

Stamp = tuple[int, int, int]
_BLOCK = 1 << 16
_LONG_AGO = 86_400.0  # A day past the epoch, because Windows cannot convert earlier local times.
_Result = TypeVar("_Result")
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.3, 0)  # Seconds to wait after each failed try. The last try needs no wait.


def write_atomically(path: Path, *pieces: bytes, like: Path | None = None, patient: bool = True) -> None:
    """Replace a file's contents, so that a crash leaves either all of the old or all of the new.

    A symbolic link is followed. The file keeps its permissions, or takes those of `like`. If `patient`, a file that
    another program holds is tried again for a moment.
    """
    target = real_path(path)
    # A rename would go straight through a file that its owner made read-only.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, f"{path.name} is read-only")
    temporary = hidden_beside(target, target.name, "tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            with suppress(OSError):  # A new file has no mode to keep, and some disks have none at all.
                temporary.chmod(stat.S_IMODE((like or target).stat().st_mode) | stat.S_IWUSR)
            file.writelines(pieces)
            file.flush()
            _sync(file.fileno())
        _retrying(lambda: temporary.replace(target), target, patient)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def read_file(path: Path, *, patient: bool = True) -> bytes:
    """Return the bytes of an ordinary file. A pipe or a device raises OSError, because it could block for ever."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    return _retrying(path.read_bytes, path, patient)


def holds(path: Path, *pieces: bytes) -> bool:
    """Whether the file can be read and has exactly these bytes. It compares in blocks, to save memory."""
    blocks = (piece[start : start + _BLOCK] for piece in pieces for start in range(0, len(piece), _BLOCK))
    try:
        if not path.is_file() or path.stat().st_size != sum(map(len, pieces)):
            return False
        with path.open("rb") as file:
            return all(file.read(len(block)) == block for block in blocks)
    except OSError:
        return False


def move(old: Path, new: Path) -> None:
    _retrying(lambda: old.rename(new), old, patient=True)


def _retrying(action: Callable[[], _Result], path: Path, patient: bool) -> _Result:
    """Run a file operation. If `patient`, retry briefly while another program holds the file, as on Windows."""
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            is_allowed = os.access(path.parent, os.W_OK) and (os.access(path, os.R_OK) or not os.path.lexists(path))
            if not (patient and is_allowed):
                raise
        time.sleep(pause)
    raise Held(errno.EACCES, f"another program is holding {path.name}")


def _sync(descriptor: int) -> None:
    # On macOS, fsync stops at the drive's cache. Some network disks have nothing better.
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY):
                raise
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder. Elsewhere the rename has happened, so a failure here refuses nothing.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Unlike Path.resolve, it does not raise at a loop of links.


def hidden_beside(path: Path, name: str, suffix: str) -> Path:
    """Return the path `.name.suffix` in the same folder. A name that the disk cannot hold becomes its checksum."""
    try:
        encoded = os.fsencode(name)
    except UnicodeEncodeError:  # Folding its case can take a name out of the encoding, as with µ in Latin-1.
        return hidden_beside(path, str(zlib.crc32(ascii(name).encode())), suffix)
    if len(encoded) >= 240:
        name = str(zlib.crc32(encoded))
    return path.with_name(f".{name}.{suffix}")


def stamp_of(path: Path) -> Stamp | None:
    """Return a value that changes whenever the file is changed or replaced, or None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def last_changed(path: Path) -> datetime:
    try:
        return datetime.fromtimestamp(max(path.stat().st_mtime, _LONG_AGO)).astimezone()
    except (OSError, OverflowError, ValueError):
        return datetime.fromtimestamp(_LONG_AGO).astimezone()


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{name}{suffix}" for name in numbered(stem))
    return next(path for path in paths if not os.path.lexists(path))
