"""Reading dice as they are typed."""

import re
from collections.abc import Sequence

from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.events import Die
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import counted

_STARTS_AS_DICE = re.compile(r"[-+−–.(\[]?\d")
_ROLL = re.compile(r"[0-9]{1,2}(\+[0-9]{1,2})*")
_SEPARATORS = re.compile(r"[\s,;]+")
_LIKELY_TOTALS = [str(total) for total in range(11, 19)]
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
    """Read rolls given as totals, as faces joined with `+`, or as a dice roller prints them."""
    words = _words(_WORKED.sub(_as_faces, re.sub(r"\s*\+\s*", "+", text.rstrip(". "))))
    dice = [_read_die(word) for word in words]
    if not dice:
        raise Refusal("The dice are missing. Give a total, such as `10`, or faces, such as `4+6`.")
    return dice


def dice_after_equals(reader: Reader) -> list[Die]:
    """Read the dice of a line that ends with `=` and some dice. Return none if it does not."""
    if reader.take("="):
        return read_dice(reader.dice())
    return []


def _words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text.rstrip(". ")) if word and word.casefold() != "and"]


def read_damage_dice(text: str, draft: Draft) -> list[Die]:
    """Read damage dice, which are one digit each and so may be typed with no spaces."""
    words = _words(text)
    joined = [word for word in words if len(word) > 1]
    if not joined or not re.fullmatch("[0-9]+", "".join(words)):
        return read_dice(text)
    if len(words) == 1 and words[0] in _LIKELY_TOTALS:
        apart = f" For two dice, type `{' '.join(words[0])}`." if words[0][1] <= "6" else ""
        raise Refusal(f"1d6 cannot show {words[0]}, which looks like a 2d6 or 3d6. Type a total from 1 to 6.{apart}")
    for word in joined:
        if wrong := re.search("[07-9]", word):
            raise Refusal(
                f"1d6 cannot show {word[:40]}, and no die of several can show {wrong[0]}. Type each from 1 to 6."
            )
    if all(word in _LIKELY_TOTALS for word in joined):
        draft.warn(f"`{joined[0]}` is read as two damage dice, {' and '.join(joined[0])}, not as a total.")
    return [Die(int(digit)) for digit in "".join(words)]


def read_counts(text: str) -> list[Die]:
    """Read the numbers of an `x` line: how many dice took effect in each handful."""
    words = _words(text)
    if not words or not all(re.fullmatch("0|[1-9][0-9]{0,5}", word) for word in words):
        raise Malformed("`x` takes a whole number for each handful: how many of its dice took effect. Try `x 1 0 2`.")
    return [Die(int(word), is_count=True) for word in words]


def _as_faces(match: re.Match[str]) -> str:
    """Turn a dice roller's output into faces joined with `+`, once it is seen to add up."""
    faces = re.findall("[0-9]", match["listed"] or match["joined"])
    total, claimed = sum(map(int, faces)), match["before"] or match["after"]
    if claimed and int(claimed) != total:
        raise Refusal(f"`{match[0]}` does not add up: its faces make {total}. Type the total as it was rolled.")
    if match["dice"] and int(match["dice"]) != len(faces):
        raise Refusal(f"`{match[0]}` shows {counted(len(faces), 'face')}. Type the total as it was rolled.")
    return "+".join(faces)


def _read_die(word: str) -> Die:
    if not _ROLL.fullmatch(word):
        raise Malformed(f"`{word[:40]}` is not a roll: {_why_not_a_roll(word)}.")
    numbers = tuple(map(int, word.split("+")))
    return Die(sum(numbers), numbers if len(numbers) > 1 else ())


def _why_not_a_roll(word: str) -> str:
    if re.fullmatch(r"[0-9]+", word):
        return "no dice show that much. Put spaces between totals, as in `10 11`"
    if word[0] in "-−–":
        return "dice are never negative. Type the total as rolled, and Fizzle applies the modifier"
    if "." in word:
        return "dice show whole numbers. Put a space between two totals, as in `10 5`"
    if "+" in word:
        return "`+` goes between the faces of one roll, as in `4+6`"
    return "a line of dice holds only totals, as in `10 11 9`. Shots start with `fire`, and damage with `c`"


def line_of(order: str, dice: Sequence[Die]) -> str:
    """Write the line that enters those dice, such as `10 4`, or `fire gev = 10` if an order comes with them."""
    numbers = " ".join(map(str, dice))
    return f"{order} = {numbers}" if order else numbers
