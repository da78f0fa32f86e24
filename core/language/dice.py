"""Reading dice as they are typed."""

import re
from collections.abc import Sequence

from fizzle.core.errors import Malformed, Refusal
from fizzle.core.model.events import Die
from fizzle.core.wording import counted

_STARTS_AS_DICE = re.compile(r"[-+−–.(\[]?\d")
_ROLL = re.compile(r"[0-9]{1,2}(\+[0-9]{1,2})*")
# As a dice roller prints one roll: `2d6 (4, 6) = 10`, `10 (4, 6)` or `4+6 = 10`.
_WORKED = re.compile(
    r"""(?<![\w+])(?:(?P<dice>[0-9]{0,2})d6\ ?[:=]?\ ?)?
    (?: (?P<before>[0-9]{1,2})\ ?(?:=\ ?)?(?=[(\[][^)\]]*[)\]](?!\ ?=)) )?
    (?: [(\[]\ ?(?P<listed>[0-9](?:[,+\ ]+[0-9])*)\ ?[)\]] | (?P<joined>[0-9](?:\+[0-9])+)(?![\w+]) )
    (?:\ ?=\ ?(?P<after>[0-9]{1,2})\b)?""",
    re.IGNORECASE | re.VERBOSE,
)


def looks_like_dice(text: str) -> bool:
    return bool(_STARTS_AS_DICE.match(text))


def read_dice(text: str) -> list[Die]:
    words = re.split(r"[\s,;]+", _WORKED.sub(_as_faces, re.sub(r"\s*\+\s*", "+", text.rstrip(". "))))
    dice = [_read_die(word) for word in words if word and word.casefold() != "and"]
    if not dice:
        raise Refusal("The dice are missing. Give a total, such as `10`, or faces, such as `4+6`.")
    return dice


def _as_faces(match: re.Match[str]) -> str:
    faces = re.findall("[0-9]", match["listed"] or match["joined"])
    total, claimed = sum(map(int, faces)), match["before"] or match["after"]
    if claimed and int(claimed) != total:
        raise Refusal(f"`{match[0]}` does not add up: its faces make {total}. Type the total as it was rolled.")
    if match["dice"] and int(match["dice"]) != len(faces):
        raise Refusal(f"`{match[0]}` shows {counted(len(faces), 'face')}. Type the total as it was rolled.")
    return "+".join(faces)


def _read_die(word: str) -> Die:
    if not _ROLL.fullmatch(word):
        raise Malformed(f"`{word[:40]}` is not a roll: {_why_not(word)}.")
    numbers = tuple(map(int, word.split("+")))
    return Die(sum(numbers), numbers if len(numbers) > 1 else ())


def _why_not(word: str) -> str:
    if re.fullmatch(r"[0-9]+", word):
        return "no dice show that much. Put spaces between totals, as in `10 11`"
    if word[0] in "-−–":
        return "dice are never negative. Type the total as rolled, and Fizzle applies the modifier"
    if "." in word:
        return "dice show whole numbers. Put a space between two totals, as in `10 5`"
    if "+" in word:
        return "`+` goes between the faces of one roll, as in `4+6`"
    return "a line of dice holds only totals, as in `10 11 9`. Shots start with `fire`"


def line_of(order: str, dice: Sequence[Die]) -> str:
    """The line that gives those dice, after the order that calls for them if there is one."""
    numbers = " ".join(map(str, dice))
    return f"{order} = {numbers}" if order else numbers
