"""What may serve as a game's name, on every system that a referee may bring."""

import re
import unicodedata

from fizzle.core import limits
from fizzle.core.errors import Refusal

_FORBIDDEN = '/\\:*?"<>|'
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def name_key(name: str) -> str:
    """The same for two names that some file system would take for one."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).upper().casefold())


def checked_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text).strip()
    limits.enforce(len(name), limits.NAME_LENGTH, "a name holds", "characters", "Shorten it.")
    if problem := _problem(name):
        raise Refusal(
            f"A game's name is also its file's name, so it cannot {problem}. Choose another, such as `friday`."
        )
    return name


def _problem(name: str) -> str | None:
    if not name:
        return "be empty"
    if not name.isprintable():
        return "hold an invisible character"
    if forbidden := [letter for letter in name if letter in _FORBIDDEN]:
        return f"hold `{forbidden[0]}`"
    if name.startswith(".") or name.endswith("."):
        return "start or end with a dot"
    return f"be `{name}`, which Windows keeps for a device" if _WINDOWS_DEVICE.fullmatch(name) else None
