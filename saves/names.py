"""What may serve as a game's name, on every system that a referee may bring."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.tokens import plain_typography

_FORBIDDEN = '/\\:*?"<>|'
# What bytes in another encoding than the locale's turn into: control codes in Latin-1, and surrogates in UTF-8.
_UNDECODED = re.compile(r"[\x80-\x9f\udc80-\udcff]")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def name_key(name: str) -> str:
    """Return a key that is equal for two names if some file system would treat them as the same."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).upper().casefold())


def name_of(path: Path) -> str:
    """Return a save's name in a form that is safe to print, and to type inside double quotes."""
    return "".join(map(_escaped, path.stem))


def _escaped(letter: str) -> str:
    if letter.isprintable() and plain_typography(letter) != '"':
        return letter
    return f"%{ord(letter):02X}"


def named(name: str, paths: Sequence[Path]) -> Path | None:
    """Find the first save of that name. An exact match wins over one that differs in letter case or spacing."""
    keys: tuple[Callable[[str], str], ...] = (str, name_key, _as_typed)
    names = list(map(name_of, paths))
    for key in keys:
        wanted = key(name)
        for path, shown in zip(paths, names, strict=True):
            if wanted in (key(shown), path.stem):
                return path
    return None


def _as_typed(name: str) -> str:
    return name_key(" ".join(plain_typography(name).split()))


def path_as_typed(name: str) -> Path:
    """Return the path that was typed, without the backslashes that a Unix terminal adds to a dropped file's name."""
    _check_encoding(name)
    path = Path(name).expanduser()
    if os.sep == "/" and not path.exists():
        return Path(re.sub(r"\\(\W)", r"\1", name)).expanduser()
    return path


def checked_name(text: str) -> str:
    """Return the text as a game's name, or refuse it if some system could not use it as a file's name."""
    name = unicodedata.normalize("NFC", text).strip()
    limits.enforce(len(name), limits.NAME_LENGTH, "a name holds", "characters", "Shorten it.")
    _check_encoding(name)
    problem = _problem(name)
    if problem:
        raise Refusal(
            f"A game's name is also its file's name, so it cannot {problem}. Choose another, such as `friday`."
        )
    return name


def _check_encoding(name: str) -> None:
    try:
        os.fsencode(name)
    except UnicodeEncodeError as error:
        raise Refusal(
            f"A file's name cannot hold `{name[error.start]}` here, because this system's locale encodes names in "
            f"{sys.getfilesystemencoding().upper()}. Choose another name, or start Fizzle in a UTF-8 locale."
        ) from None


def _problem(name: str) -> str | None:
    if not name:
        return "be empty"
    if _UNDECODED.search(name):
        return f"hold bytes that are not text in {sys.getfilesystemencoding().upper()}, your locale's encoding"
    if not name.isprintable():
        return "hold an invisible character"
    for letter in name:
        if letter in _FORBIDDEN:
            return f"hold `{letter}`"
    if name.startswith(".") or name.endswith("."):
        return "start or end with a dot"
    if _WINDOWS_DEVICE.fullmatch(name):
        return f"be `{name}`, which Windows keeps for a device"
    return None
