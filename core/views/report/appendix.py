"""The report's appendix: the rules that were changed, the corrections that were made, and every roll."""

from collections.abc import Sequence
from itertools import groupby

from fizzle.core.model.events.common import Purpose, Rolled
from fizzle.core.model.record import Record
from fizzle.core.model.set_aside import Throw
from fizzle.core.model.tables import Rules
from fizzle.core.rules.house_rules import house_rules
from fizzle.core.views.ranges import first_to_last
from fizzle.core.views.report.battle import Battle, Sortie
from fizzle.core.views.report.blocks import Block, Paragraph, items, section, table
from fizzle.core.views.report.corrections import discards
from fizzle.core.wording import counted, listed

_BY_APP = "°"
_FIXED = "†"
_WARHEAD_ROLLS = {"premature": "1d6 after the hit", "fizzle": "3d6 to fizzle", "effect": "2d6 for effect"}


def appendix(battle: Battle, record: Record) -> list[Block]:
    rolls = [roll for sortie in battle.sorties for roll in sortie.rolls]
    return [
        *section(3, "Rules", _changed_rules(battle.game.rules)),
        *section(3, "Corrections", _corrections(battle, record, rolls)),
        *section(3, "The dice", [*_key_to_marks(rolls), *_dice_table(battle)]),
    ]


def _changed_rules(rules: Rules) -> list[Block]:
    return items(("House rules", "; ".join(house_rules(rules))))


def _corrections(battle: Battle, record: Record, rolls: Sequence[Rolled]) -> list[Block]:
    fixes = []
    for roll in rolls:
        if roll.was:
            earlier = ", then ".join(map(str, roll.was))
            fixes.append(
                (f"Roll {roll.number}", f"{_describe_purpose(roll.purpose)} is {roll.total}; it was {earlier}")
            )
    if battle.only_turn:
        return items(*fixes)
    gone = discards(record)
    return items(
        *fixes,
        ("Withdrawn after a fix", _list_throws(gone.withdrawn)),
        ("Set aside by a fix", _list_throws(gone.set_aside)),
        *(("Taken back", _list_throws(throws)) for throws in gone.taken_back),
    )


def _describe_purpose(purpose: Purpose) -> str:
    if purpose.kind == "intercept":
        return f"{purpose.target}'s shot at {purpose.missile}"
    if purpose.kind == "damage" and purpose.count_of:
        return f"{purpose.missile}'s damage count on {purpose.target}"
    if purpose.kind == "damage":
        return f"{purpose.missile}'s damage roll on {purpose.target}"
    return f"{purpose.missile}'s {_WARHEAD_ROLLS[purpose.kind]}"


def _list_throws(throws: Sequence[Throw]) -> str:
    return listed((f"{_describe_purpose(throw.purpose)} ({throw.die.total})" for throw in throws), most=8)


def _key_to_marks(rolls: Sequence[Rolled]) -> list[Block]:
    if not rolls:
        return []
    sentences = [f"{counted(len(rolls), 'roll')}."]
    if any(roll.by_app for roll in rolls):
        sentences.append(f"{_BY_APP} marks a roll that the app made.")
    if any(roll.was for roll in rolls):
        sentences.append(f"{_FIXED} marks one that was corrected.")
    return [Paragraph(" ".join(sentences))]


def _dice_table(battle: Battle) -> list[Block]:
    rows = []
    for sortie in battle.sorties:
        for category, group in groupby(sortie.rolls, key=_roll_category):
            rolls = list(group)
            dice = []
            for label, run in groupby(rolls, key=_roll_label):
                results = " ".join(_roll_result(sortie, roll) for roll in run)
                dice.append(f"{label}: {results}")
            numbers = first_to_last([roll.number for roll in rolls])
            rows.append([numbers, f"{sortie.missile.name} {category}", "; ".join(dice)])
    return table(["Rolls", "For", "Dice"], rows)


def _roll_category(roll: Rolled) -> str:
    return {"intercept": "shots", "damage": "damage"}.get(roll.kind, "warhead")


def _roll_label(roll: Rolled) -> str:
    if roll.damage:
        return f"{roll.target} at {roll.damage.odds}"
    return _WARHEAD_ROLLS.get(roll.kind, roll.target)


def _roll_result(sortie: Sortie, roll: Rolled) -> str:
    """Return the text of a roll's result for the report, such as "11 (hit)" or "2 of 5 dice took effect".

    The number is followed by ° if the app rolled it, and by † if the referee corrected it with `fix`.
    """
    text = str(roll.total)
    if roll.by_app:
        text += _BY_APP
    if roll.was:
        text += _FIXED
    if roll.damage and roll.is_count:
        return f"{text} of {counted(roll.damage.counted, 'die')} took effect"
    shot = sortie.shots.get(roll.number)
    if shot and shot.result != "miss":
        return f"{text} ({shot.result})"
    return text
