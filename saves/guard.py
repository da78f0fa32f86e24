"""Writing any file that is not a save, without ever replacing one."""

import re
from contextlib import suppress
from pathlib import Path

from fizzle.core.errors import Refusal
from fizzle.saves.copies import COMPANION
from fizzle.saves.disk import real_path, write_atomically
from fizzle.saves.errors import harmless
from fizzle.saves.loading import SAVE_HEADER, head_of

SECRET_FILE = "share-secret.txt"
# Windows ignores dots and spaces at the end of a name.
_RESERVED = re.compile(rf"(?is)(.*\.json({COMPANION.pattern})?|\..*\.(lock|tmp)|{re.escape(SECRET_FILE)})[. ]*")


def write_guarded(path: Path, contents: bytes, saves: Path | None = None) -> None:
    """Write a file, but refuse if it is a save or belongs to one, by any name or link. Raises OSError."""
    if _belongs_to_a_save(path, saves):
        raise Refusal(harmless(f"{path} is a name for a save or one of its files, so nothing is written. Use another."))
    write_atomically(path, contents)


def _belongs_to_a_save(path: Path, saves: Path | None) -> bool:
    target = real_path(path)
    if _RESERVED.fullmatch(path.name) or _RESERVED.fullmatch(target.name):
        return True
    if target.is_file() and SAVE_HEADER.search(head_of(target)):
        return True
    for other in saves.glob("*") if saves else ():
        with suppress(OSError):
            if _RESERVED.fullmatch(other.name) and (real_path(other) == target or other.samefile(target)):
                return True
    return False
