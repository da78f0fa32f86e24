"""What can go wrong with a save."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def harmless(text: str) -> str:
    """Escape the control characters that a terminal would obey. The escapes are JSON's, so JSON stays valid."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: f"\\u{ord(found[0]):04x}", text)


class SaveError(Exception):
    """A save could not be read or written. The message gives the cause and the way out."""

    def __init__(self, message: str) -> None:
        super().__init__(harmless(message))


class Damaged(Exception):
    """The bytes are not a whole save. The message says how."""


class Held(OSError):
    """Another program has the file open, which on Windows keeps others from it."""


def cause_of(error: OSError) -> str:
    return error.strerror or str(error)


def cause_and_cure(error: OSError, folder: object) -> str:
    if isinstance(error, Held):
        cure = "Close that program (often a sync, backup or virus tool)"
    elif error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cure = f"Free some space for {folder}"
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        cure = f"Allow writing in {folder}"
    else:
        cure = f"Check {folder} and its disk"
    return f"{cause_of(error)}. {cure}, and try again."


@contextmanager
def writing(path: Path, failure: str = "Not saved, so nothing changed") -> Iterator[None]:
    """Turn an OSError into a SaveError that starts with `failure` and gives the cause and the way out."""
    try:
        yield
    except OSError as error:
        raise SaveError(f"{failure}: {cause_and_cure(error, path.parent)}") from None
