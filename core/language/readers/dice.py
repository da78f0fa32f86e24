"""Reading dice, as a referee types them or a dice roller prints them."""

from itertools import pairwise
from typing import get_args

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Dice, Handful, Hits, Roll, Rolls, SetAuto, Skip
from fizzle.core.commands.requests import RollersTotal
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases import read_unit, take_named_unit
from fizzle.core.language.reader import Reader
from fizzle.core.language.tokens import Kind
from fizzle.core.language.verbs import Group
from fizzle.core.model.events.common import DICE_IN_A_ROLL, FACES, Die
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Auto
from fizzle.core.wording import counted, listed

DICE = Group("Dice and damage")

Sizes = tuple[int, ...]
"""How many dice make each roll of a line. The last size serves all further rolls."""

SHOTS: Sizes = (DICE_IN_A_ROLL["intercept"],)
DETONATION: Sizes = (DICE_IN_A_ROLL["fizzle"], DICE_IN_A_ROLL["effect"])

_LABELS = ("result", "total", "roll")
_CLOSING = {"(": ")", "[": "]"}
_CLOSEST_GAPS_FIRST = (",", ";", " ", ", ", "; ")


def _sizes_waiting(game: Game) -> Sizes:
    if game.attacks or game.flight.stage == "hit":
        return (1,)
    if game.flight.stage == "detonating":
        return DETONATION
    return SHOTS  # The effect roll has two dice as well.


def _size_of(index: int, sizes: Sizes) -> int:
    return sizes[min(index, len(sizes) - 1)]


def _die(faces: list[int]) -> Die:
    if len(faces) == 1:
        return Die(faces[0])
    return Die(sum(faces), tuple(faces))


@DICE.verb(
    "dice",
    {
        "10 11 9": "Gives the next rolls, one total each. Start a new line for each kind of roll.",
        "4+6": "Gives one roll by its faces.",
        "2d6 (4, 6) = 10": "Gives one roll, pasted from a dice roller. Fizzle checks that it adds up.",
        "6 9": "Gives the 3d6 for a fizzle and the 2d6 for its effect together.",
        "625143": "Gives damage dice without spaces. 11 to 18 alone is refused, because it looks like a total.",
    },
)
def read_line_of_dice(reader: Reader) -> Command:
    if reader.reach_of(_take_lone_total):
        _take_lone_total(reader)
        return RollersTotal(int(reader.peek(-1).word))
    if reader.game.attacks and not _at_a_rollers_roll(reader):
        return Dice(_read_damage_dice(reader))
    return Dice(read_dice(reader, _sizes_waiting(reader.game)))


def _take_lone_total(reader: Reader) -> bool:
    """Read `Total: 11` or `= 11`, and say whether that was the whole line."""
    if not (_take_label(reader) or reader.take("=")):
        return False
    _read_total(reader)
    return reader.done


def read_dice(reader: Reader, sizes: Sizes) -> Rolls:
    """Read the rest of the line as rolls. They are either all typed plainly, or all as a dice roller prints them."""
    if _at_a_rollers_roll(reader):
        return _read_rollers_rolls(reader, sizes)
    start = reader.position
    dice, gaps = [read_typed_roll(reader)], []
    while not reader.done:
        end = reader.peek(-1).end
        reader.take_separator()
        gaps.append(reader.text[end : reader.peek().start])
        dice.append(read_typed_roll(reader))
    return _either(reader, start, dice, _grouped_as_faces(dice, gaps, sizes) or _without_totals(dice, gaps))


def _either(reader: Reader, start: int, dice: list[Die], other: list[Die] | None) -> Rolls:
    """Return the dice, or the other way to group their numbers, if there is one."""
    if other is None:
        return tuple(dice)
    meanings = (f"{counted(len(each), 'roll')} ({listed(die.total for die in each)})" for each in (dice, other))
    return tuple((dice, other)[reader.choose("totals or faces", start, *meanings)])


def _read_total(reader: Reader) -> int:
    if reader.at_number() and len(reader.peek().word) > 2:
        raise reader.expected("a roll", " No dice show that much. Put spaces between totals, as in `10 11`.")
    if not reader.at_number():
        raise reader.expected("a roll", " Give its total, such as `10`, or its faces, such as `4+6`, with no bonus.")
    return reader.number("a roll")


def read_typed_roll(reader: Reader) -> Die:
    faces = [_read_total(reader)]
    while reader.take("+"):
        faces.append(_read_total(reader))
    return _die(faces)


def _grouped_as_faces(dice: list[Die], gaps: list[str], sizes: Sizes) -> list[Die] | None:
    """Return the rolls that the numbers make if their punctuation groups them as faces, as in `6,6 5,4`."""
    closest = next((gap for gap in _CLOSEST_GAPS_FIRST if gap in gaps), None)
    is_a_plain_list = closest is None or (" " in closest and set(gaps) <= {closest, " and ", ", and "})
    if is_a_plain_list or any(die.faces for die in dice):
        return None
    groups = [[dice[0].total]]
    for gap, die in zip(gaps, dice[1:], strict=True):
        if gap == closest:
            groups[-1].append(die.total)
        else:
            groups.append([die.total])
    if all(len(group) == 1 or _are_faces(group, _size_of(index, sizes)) for index, group in enumerate(groups)):
        return list(map(_die, groups))
    return None


def _are_faces(numbers: list[int], size: int) -> bool:
    return len(numbers) == size and all(number in FACES for number in numbers)


def _without_totals(dice: list[Die], gaps: list[str]) -> list[Die] | None:
    totals = set()
    for index, (first, second) in enumerate(pairwise(dice)):
        if gaps[index] == " " and first.total == second.total and bool(first.faces) != bool(second.faces):
            totals.add(index + 1 if first.faces else index)
    return [die for index, die in enumerate(dice) if index not in totals] if totals else None


def _read_damage_dice(reader: Reader) -> Rolls:
    """Read damage dice, which are one digit each and so need no spaces."""
    if reader.at(*map(str, range(11, 19))) and not reader.peek(1).text:
        digits = reader.peek().word
        raise reader.loose(f"1d6 cannot show {digits}, which looks like a 2d6 or 3d6. Type each die, with spaces.")
    return tuple(die for dice in reader.list_of(_read_digits) for die in dice)


def _read_digits(reader: Reader) -> list[Die]:
    digits = reader.peek().word
    if not reader.at_number() or len(digits) == 1:
        return [read_typed_roll(reader)]
    if not all(int(digit) in FACES for digit in digits):
        raise Refusal(f"1d6 cannot show {digits[:40]}, and nor can several. Type each die, from 1 to 6.")
    reader.advance()
    return [Die(int(digit)) for digit in digits]


def _take_label(reader: Reader) -> bool:
    if not (reader.at(*_LABELS) and reader.peek(1).word == ":"):
        return False
    reader.position += 2
    return True


def _at_a_rollers_roll(reader: Reader) -> bool:
    with reader.looking_ahead():
        if _take_label(reader) or reader.peek().kind is Kind.DICE or reader.at(*_CLOSING):
            return True
        if not reader.at_number() or reader.peek(1).word == "⟵":
            return reader.at_number()
        return bool(reader.peek(1).word == "+" and read_typed_roll(reader) and reader.at("=", "("))


def at_dice(reader: Reader) -> bool:
    return reader.at_small_number() or _at_a_rollers_roll(reader)


def _read_rollers_rolls(reader: Reader, sizes: Sizes) -> Rolls:
    start = reader.position
    dice: list[Die] = []
    without_totals: list[Die] = []
    last: list[Die] = []
    while not (dice and reader.done):
        may_be_a_total = bool(dice) and not reader.take_separator() and reader.at(*_CLOSING)
        roll = _read_rollers_roll(reader, _size_of(len(dice), sizes))
        if not (may_be_a_total and _is_total_of(roll, last)):
            without_totals += roll
        dice += roll
        last = roll
    if without_totals != dice:
        return _either(reader, start, dice, without_totals)
    # Some rollers show each face in a box of its own, as in `[6] [5]`.
    is_bare = not any(token.kind is Kind.DICE or token.word in _LABELS for token in reader.tokens[start:])
    size, totals = sizes[0], [die.total for die in dice]
    groups = [totals[index : index + size] for index in range(0, len(totals), size)]
    if size > 1 and is_bare and not any(die.faces for die in dice) and all(_are_faces(each, size) for each in groups):
        return _either(reader, start, dice, list(map(_die, groups)))
    return tuple(dice)


def _is_total_of(roll: list[Die], before: list[Die]) -> bool:
    shows_faces = len(before) > 1 or bool(before[0].faces)
    return shows_faces and roll == [Die(sum(die.total for die in before))]


def _read_rollers_roll(reader: Reader, size: int) -> list[Die]:
    start, total = reader.position, None
    _take_label(reader)
    if reader.peek(1).word == "⟵":
        total = _read_total(reader)
        reader.advance()
        faces = _read_list(reader)
        named = _take_dice_named(reader)
    else:
        named = _take_dice_named(reader)
        is_announced = bool(named and reader.take("=", ":"))
        if reader.at(*_CLOSING):
            faces = _read_list(reader)
        elif is_announced or reader.peek(1).word == "+":
            typed = read_typed_roll(reader)
            faces = list(typed.faces or [typed.total])
        else:
            raise reader.expected("the faces in brackets, or `=` and the total", " Or type the total alone.")
        total = _take_stated_total(reader, faces)
    return _checked(reader.since(start)[:60], faces, total, named, size)


def _take_dice_named(reader: Reader) -> int | None:
    if reader.peek().kind is not Kind.DICE:
        return None
    number, _, sides = reader.advance().word.partition("d")
    if sides != "6":
        raise Refusal(f"`{reader.peek(-1).text[:40]}` is the wrong dice. Fizzle's are all six-sided.")
    return int(number)


def _read_list(reader: Reader) -> list[int]:
    opening = reader.take(*_CLOSING)
    if not opening:
        raise reader.expected("the faces in brackets")
    start, numbers = reader.position - 1, [_read_total(reader)]
    while reader.take(",", "+"):
        numbers.append(_read_total(reader))
    reader.need(_CLOSING[opening])
    if len(numbers) > 1 and not all(number in FACES for number in numbers):
        words, reader.position = reader.since(start), start
        raise reader.loose(f"`{words[:60]}` cannot be the faces of a roll. For totals, leave out the brackets.")
    return numbers


def _take_stated_total(reader: Reader, faces: list[int]) -> int | None:
    """Read the total that follows a roll's faces: `= 7`, `Total: 7`, `(7)`, or after a bracket just `7`."""
    if reader.take("="):
        return _read_total(reader)
    follows_a_list = reader.peek(-1).word in _CLOSING.values()
    if reader.at("(") and len(faces) > 1 and not follows_a_list:
        reader.advance()
        total = _read_total(reader)
        reader.need(")")
        return total
    start = reader.position
    if (_take_label(reader) or follows_a_list) and reader.at_number() and reader.peek(1).word not in ("⟵", "+"):
        return _read_total(reader)
    reader.position = start
    return None


def _checked(words: str, faces: list[int], total: int | None, named: int | None, size: int) -> list[Die]:
    """Return the dice of a roller's roll. Refuse it if it contradicts itself, or is of the wrong dice."""
    if total not in (None, sum(faces)):
        raise Refusal(f"`{words}` does not add up: its faces make {sum(faces)}. Type the total as it was rolled.")
    if len(faces) > 1 and (named not in (None, len(faces)) or not _are_faces(faces, len(faces))):
        raise Refusal(f"`{words}` shows {len(faces)} faces that its dice cannot have. Type the total as it was rolled.")
    if size == 1 and len(faces) > 1:
        return [Die(face) for face in faces]
    thrown = len(faces) if len(faces) > 1 else named
    if thrown not in (None, size):
        raise Refusal(f"`{words}` is {thrown}d6, and this roll is {size}d6. Throw {size}d6 for it.")
    return [_die(faces) if total is None else Die(total)]


def dice_after_equals(reader: Reader, sizes: Sizes) -> Rolls:
    if reader.take("="):
        return read_dice(reader, sizes)
    return ()


@DICE.verb(
    "x", {"x 1 0 2": "Says how many dice hit, for Ogre parts, infantry and buildings. For a tank, type the die."}
)
def _hits(reader: Reader) -> Hits:
    counts = reader.list_of(lambda reader: reader.number("how many dice of a handful took effect"))
    return Hits(tuple(Die(count, is_count=True) for count in counts))


@DICE.verb("for", {"for 3 = 4 6": "Gives damage dice to the third handful that waits. `= x 2` gives it a count."})
def _handful(reader: Reader) -> Handful:
    number = reader.number("the number of a waiting handful")
    reader.need("=")
    if reader.take("x"):
        return Handful(number, (Die(reader.number("how many dice took effect"), is_count=True),))
    return Handful(number, tuple(map(Die, reader.list_of(lambda reader: reader.number("a die")))))


@DICE.verb(
    "roll",
    {
        "roll": "Lets the app make the next roll. The record marks it.",
        "roll all": "Lets it make every waiting roll of that kind.",
        "roll Thor": "Lets it make that unit's damage rolls, whether or not they are next.",
        "roll scenery": "Lets it roll for every town, forest and road. The units' dice go on waiting.",
        "roll = 4+6": "Gives dice that the app once rolled. Exported scripts use this.",
    },
    words=("all", "scenery"),
    completes=("units",),
)
def _roll(reader: Reader) -> Roll:
    sizes = _sizes_waiting(reader.game)
    if reader.done or reader.at("="):
        return Roll(dice=dice_after_equals(reader, sizes))
    if reader.take("all"):
        return Roll("all")
    if not reader.reach_of(take_named_unit) and reader.take("scenery"):
        return Roll("scenery", dice=dice_after_equals(reader, sizes))
    return Roll("unit", read_unit(reader).name, dice_after_equals(reader, sizes))


@DICE.verb(
    "skip",
    {
        "skip": "Leaves the next target's damage rolls to the table.",
        "skip all": "Leaves all of them.",
        "skip scenery": "Leaves those for towns, forests and roads. The units' dice go on waiting.",
    },
    words=("all", "scenery"),
)
def _skip(reader: Reader) -> Skip:
    if reader.take("all"):
        return Skip("all")
    if reader.take("scenery"):
        return Skip("scenery")
    return Skip()


@DICE.verb(
    "auto",
    {
        "auto scenery": "From now on, the app rolls for towns, forests and roads as soon as a blast reaches them.",
        "auto damage": "It rolls all damage dice, the units' too.",
        "auto off": "It rolls only when you type `roll`.",
    },
    words=get_args(Auto),
)
def _auto(reader: Reader) -> SetAuto:
    for choice in get_args(Auto):
        if reader.take(choice):
            return SetAuto(choice)
    raise reader.expected("`scenery`, `damage` or `off`")
