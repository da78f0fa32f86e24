"""Reading dice for the rolls that wait, and finding any second way in which their numbers could be grouped."""

import re
from collections.abc import Sequence

from fizzle.core.errors import Ambiguous, Choice, Malformed, Outdated, Refusal
from fizzle.core.language.phrases.dice_notation import Written, does_not_add_up, written_rolls
from fizzle.core.language.tokens.cleaning import before_any_number_sign
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.events.common import Die
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.formulas import FACES
from fizzle.core.rules.rolling import Sizes, sizes_from
from fizzle.core.wording import listed, spaced

_STARTS_AS_DICE = re.compile(r"[-+−–.(\[]?\d")
_SEPARATORS = re.compile(r"[\s,;]+")
_LIKELY_TOTALS = [str(total) for total in range(11, 19)]
_PADDED_FACE = re.compile("0[1-6]")
_RELEASED_NOTATION = re.compile(
    r"(?:[0-9 ,;+=.]|and|d6[ :=]*(?=[(\[]|[0-9]+ ?[+(\[=])|[(\[] ?[0-9](?:[,+ ]+[0-9])* ?[)\]](?![(\[]))*",
    re.IGNORECASE,
)
_SHOTS = sizes_from("intercept")
_CLOSEST_GAPS_FIRST = ("", ",", ";", " ", ", ", "; ")
_GAPS_OF_A_PLAIN_LIST = (" ", ", ", "; ")


_REPEATED_DICE = re.compile(r"[0-9] ?#[0-9]d6", re.IGNORECASE)


def looks_like_dice(text: str) -> bool:
    return bool(_STARTS_AS_DICE.match(text))


def read_dice(reader: Reader, sizes: Sizes) -> list[Die]:
    """Read the rest of the line as rolls, given as totals, faces or a dice roller's output.

    `sizes` says how many dice make each roll. Raise `Ambiguous` if the numbers could be grouped in a second way.
    """
    if _REPEATED_DICE.search(reader.text):
        message = "The number before a roller's `#2d6` says how many rolls there are. Type only their totals."
        raise Outdated(message, before_any_number_sign(reader.text))
    before, text = reader.text[: reader.peek().start], reader.dice()
    return _dice_of(before, text, written_rolls(text), sizes)


def read_one_roll(reader: Reader) -> Die:
    """Read the new value that ends a `fix` line, where the size of the roll is not yet known."""
    before, text = reader.text[: reader.peek().start], reader.dice()
    rolls = written_rolls(text)
    first, *others = _dice_of(before, text, rolls, ())
    if others:
        raise Refusal("`fix` changes one roll at a time. Give its total, or join its faces with `+`.")
    if rolls[0].dice and not first.faces:
        line = f"{before}{first}"
        raise Outdated(f"`fix` takes a total without the name of its dice, as in `{line}`.", line)
    return first


def dice_after_equals(reader: Reader, sizes: Sizes = _SHOTS) -> list[Die]:
    """Read the dice of a line that ends with `=` and some dice. Return none if it does not."""
    if reader.take("="):
        return read_dice(reader, sizes)
    return []


def _dice_of(before: str, text: str, rolls: list[Written], sizes: Sizes) -> list[Die]:
    """Return the dice that the written rolls mean, or raise `Ambiguous` if they could be grouped in a second way.

    Refuse no rolls, a wrong total or the wrong dice. The line is `before` followed by `text`, which holds the rolls.
    """
    if not rolls:
        raise Refusal("The dice are missing. Give a total, such as `10`, or faces, such as `4+6`.")
    is_released = bool(_RELEASED_NOTATION.fullmatch(text))
    _check_totals(before, rolls, is_released=is_released)
    if sizes == (1,):
        rolls = _as_single_dice(rolls)
    _check_dice_named(rolls, sizes)
    dice = [_die(roll.numbers) for roll in rolls]
    other = _grouped_as_faces(rolls, sizes) or _without_repeated_totals(rolls)
    if other:
        choices = (Choice(_in_words(each), f"{before}{line_of('', each)}") for each in (dice, other))
        raise Ambiguous(text, *choices, released=is_released)
    return dice


def _die(numbers: Sequence[int]) -> Die:
    if len(numbers) == 1:
        return Die(numbers[0])
    return Die(sum(numbers), tuple(numbers))


def _in_words(dice: Sequence[Die]) -> str:
    if len(dice) == 1:
        return f"one roll of {dice[0].total}"
    return f"{len(dice)} rolls ({listed(die.total for die in dice)})"


def _size_of(index: int, sizes: Sizes) -> int:
    return sizes[min(index, len(sizes) - 1)]


def _check_totals(before: str, rolls: Sequence[Written], *, is_released: bool) -> None:
    """Refuse faces that are followed by a number other than their total.

    With `is_released`, release 1.1 took that as one more roll, so raise `Outdated` with the line that it understood.
    """
    wrong = [roll for roll in rolls if roll.wrong_total is not None]
    if not wrong:
        return
    message = does_not_add_up(wrong[0].text, wrong[0].total)
    if not is_released:
        raise Refusal(message)
    dice = []
    for roll in rolls:
        dice.append(_die(roll.numbers))
        if roll.wrong_total is not None:
            dice.append(Die(roll.wrong_total))
    line = f"{before}{line_of('', dice)}"
    raise Outdated(f"{message} As separate rolls, they are `{line}`.", line)


def _check_dice_named(rolls: Sequence[Written], sizes: Sizes) -> None:
    """Refuse a roll that says it was made with other dice than are wanted, such as `1d6 (6)` for a shot."""
    for index, roll in enumerate(rolls):
        if sizes and roll.dice not in (None, _size_of(index, sizes)):
            wanted = f"{_size_of(index, sizes)}d6"
            raise Refusal(f"`{roll.text[:60]}` is {roll.dice}d6, and this roll is {wanted}. Throw {wanted} for it.")


def _as_single_dice(rolls: Sequence[Written]) -> list[Written]:
    """Split each roll that lists faces, such as `3d6 (6, 2, 5)`, into one roll a face. A plain `4+2` stays whole."""
    singles = []
    for roll in rolls:
        if len(roll.numbers) > 1 and (roll.dice or "+" not in roll.text):
            singles += [Written(roll.text, "L", (face,), gap=", ") for face in roll.numbers]
        else:
            singles.append(roll)
    return singles


def _grouped_as_faces(rolls: Sequence[Written], sizes: Sizes) -> list[Die] | None:
    """Return the rolls that the numbers make if their punctuation groups them as faces, as in `6,6 5,4`."""
    gaps = {roll.gap for roll in rolls[1:]}
    if _is_a_plain_list(rolls, gaps):
        return None
    in_order = [gap for gap in _CLOSEST_GAPS_FIRST if gap in gaps] + sorted(gaps.difference(_CLOSEST_GAPS_FIRST))
    for gap in in_order:
        groups = _joined_by(gap, rolls)
        # A total may stand among the groups, but not in a list such as `5, 4 and 6`.
        may_have_totals = gap == in_order[0] and gap in ("", ",", " ")
        if len(groups) < len(rolls) and all(
            _are_faces(group, index, sizes) or (len(group) == 1 and may_have_totals)
            for index, group in enumerate(groups)
        ):
            return [_die([number for roll in group for number in roll.numbers]) for group in groups]
    return None


def _is_a_plain_list(rolls: Sequence[Written], gaps: set[str]) -> bool:
    """Whether the rolls are evenly spaced, and not as a dice roller shows faces: `[6] [5]` or `2d6: 6, 5`."""
    if len(gaps) > 1 or not gaps.issubset(_GAPS_OF_A_PLAIN_LIST):
        return False
    is_a_row_of_boxes = gaps == {" "} and all(roll.shape == "B" for roll in rolls)
    return not (is_a_row_of_boxes or rolls[0].dice)


def _joined_by(gap: str, rolls: Sequence[Written]) -> list[list[Written]]:
    """Return the rolls in groups. Single numbers with `gap` between them go together, and any other roll is alone."""
    groups = [[rolls[0]]]
    for roll in rolls[1:]:
        if roll.gap == gap and _is_lone(roll) and _is_lone(groups[-1][-1]):
            groups[-1].append(roll)
        else:
            groups.append([roll])
    return groups


def _is_lone(roll: Written) -> bool:
    """Whether the roll is one number, which nothing after it shows to be a total."""
    return bool(re.fullmatch("(De?)?[NB]", roll.shape))


def _are_faces(group: Sequence[Written], index: int, sizes: Sizes) -> bool:
    """Whether these numbers could be the faces of the line's roll with that index."""
    if len(group) < 2 or any(roll.total not in FACES or roll.dice for roll in group[1:]):
        return False
    return group[0].total in FACES and (not sizes or len(group) == _size_of(index, sizes))


def _without_repeated_totals(rolls: Sequence[Written]) -> list[Die] | None:
    """Return one roll for each pair, if every pair is a roll and its own total, as in `4+6 10`. Otherwise None."""
    if len(rolls) % 2:
        return None
    dice = []
    for first, second in zip(rolls[::2], rolls[1::2], strict=True):
        if first.total != second.total or second.gap != " " or (first.shape == "N") == (second.shape == "N"):
            return None
        dice.append(_die(max(first.numbers, second.numbers, key=len)))
    return dice


def _words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text.rstrip(". ")) if word and word.casefold() != "and"]


def read_damage_dice(reader: Reader, draft: Draft) -> list[Die]:
    """Read the rest of the line as damage dice, which are one digit each and so may be typed with no spaces.

    A number from 11 to 18 looks like a total: it is refused if it stands alone, and may otherwise draw a warning.
    """
    words = [word[1] if _PADDED_FACE.fullmatch(word) else word for word in _words(reader.fork().rest())]
    joined = [word for word in words if len(word) > 1]
    if not joined or not re.fullmatch("[0-9]+", "".join(words)):
        return read_dice(reader, sizes_from("damage"))
    reader.dice()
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
    """Read the numbers of an `x` line. Each says how many of the damage dice against one target or part took effect."""
    words = _words(text)
    if not words or not all(re.fullmatch("0|[1-9][0-9]{0,5}", word) for word in words):
        raise Malformed("`x` takes a whole number for each handful: how many of its dice took effect. Try `x 1 0 2`.")
    return [Die(int(word), is_count=True) for word in words]


def line_of(order: str, dice: Sequence[Die]) -> str:
    """Write the line that enters those dice, such as `10 4`, or `fire gev = 10` if an order comes with them."""
    numbers = spaced(dice)
    if len(dice) > 1 and dice[0].total == dice[1].total and (len(dice[0].faces) > 1) != (len(dice[1].faces) > 1):
        numbers = numbers.replace(" ", ", ")  # `4+6 10` could be one roll and its total.
    return f"{order} = {numbers}" if order else numbers
