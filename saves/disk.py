"""Writing files so that a crash or a full disk leaves either the old contents or the new."""

import errno
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

_REPLACE_TRIES = 5


def write_atomically(paths: Sequence[Path], *pieces: bytes) -> None:
    """Give every path the same contents. None changes until all are written, and the last changes last."""
    drafts = {path: path.with_name(f".{path.name}.tmp") for path in paths}
    try:
        for path, draft in drafts.items():
            # A rename would go straight through a file that its owner made read-only.
            if path.exists() and not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, f"{path.name} is read-only")
            with draft.open("wb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            _replace(draft, path)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise
    _sync_folder(paths[-1].parent)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while a reader or a virus scanner has the file open, which lasts a moment.
    for _ in range(_REPLACE_TRIES - 1):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.05)
    draft.replace(path)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder. Elsewhere the rename has happened, so a failure here refuses nothing.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())
