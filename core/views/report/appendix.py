"""The dice, the rules that were changed, and the corrections that stand."""

from collections.abc import Sequence
from itertools import groupby

from fizzle.core.model.events import Purpose, Rolled
from fizzle.core.model.record import Record
from fizzle.core.model.set_aside import Throw
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Rules
from fizzle.core.rules.house_rules import as_assignments, differences
from fizzle.core.views.report.battle import Battle, Sortie
from fizzle.core.views.report.blocks import Block, Paragraph, items, section, table
from fizzle.core.views.report.corrections import discards
from fizzle.core.wording import counted, listed, spoken

_BY_APP, _FIXED = "°", "†"
_WARHEAD_ROLLS = {"premature": "1d6 after the hit", "fizzle": "3d6 to fizzle", "effect": "2d6 for effect"}


def appendix(battle: Battle, record: Record) -> list[Block]:
    rolls = [roll for sortie in battle.sorties for roll in sortie.rolls]
    return [
        *section(3, "Rules", _rules(battle.game.rules)),
        *section(3, "Corrections", _corrections(record, rolls)),
        *section(3, "The dice", [*_marks(rolls), *_dice(battle)]),
    ]


def _rules(rules: Rules) -> list[Block]:
    changes = {path: value for path, value in differences(STANDARD, rules).items() if path[0] != "readings"}
    return items(
        ("House rules", "; ".join(as_assignments(changes))),
        ("Readings switched off, as in release 1.0", ", ".join(map(spoken, rules.readings.switched_off))),
    )


def _corrections(record: Record, rolls: Sequence[Rolled]) -> list[Block]:
    gone = discards(record)
    fixes = [
        (
            f"Roll {roll.number}",
            f"{_purpose(roll.purpose)} is {roll.total}; it was {', then '.join(map(str, roll.was))}",
        )
        for roll in rolls
        if roll.was
    ]
    return items(
        *fixes,
        ("Withdrawn after a fix", _throws(gone.withdrawn)),
        ("Set aside by a fix", _throws(gone.set_aside)),
        *(("Taken back", _throws(throws)) for throws in gone.taken_back),
    )


def _purpose(purpose: Purpose) -> str:
    if purpose.kind == "intercept":
        return f"{purpose.target}'s shot at {purpose.missile}"
    if purpose.kind == "damage":
        return f"{purpose.missile}'s damage {'count' if purpose.count_of else 'roll'} on {purpose.target}"
    return f"{purpose.missile}'s {_WARHEAD_ROLLS[purpose.kind]}"


def _throws(throws: Sequence[Throw]) -> str:
    return listed((f"{_purpose(throw.purpose)} ({throw.die.total})" for throw in throws), most=8)


def _marks(rolls: Sequence[Rolled]) -> list[Block]:
    if not rolls:
        return []
    sentences = [f"{counted(len(rolls), 'roll')}."]
    if any(roll.by_app for roll in rolls):
        sentences.append(f"{_BY_APP} marks a roll that the app made.")
    if any(roll.was for roll in rolls):
        sentences.append(f"{_FIXED} marks one that was corrected.")
    return [Paragraph(" ".join(sentences))]


def _dice(battle: Battle) -> list[Block]:
    rows = []
    for sortie in battle.sorties:
        for stage, group in groupby(sortie.rolls, key=_stage):
            rolls = list(group)
            numbers = f"{rolls[0].number}–{rolls[-1].number}" if rolls[1:] else str(rolls[0].number)
            runs = groupby(rolls, key=_subject)
            dice = "; ".join(f"{subject}: {' '.join(_die(sortie, roll) for roll in run)}" for subject, run in runs)
            rows.append([numbers, f"{sortie.missile.name} {stage}", dice])
    return table(["Rolls", "For", "Dice"], rows)


def _stage(roll: Rolled) -> str:
    return {"intercept": "shots", "damage": "damage"}.get(roll.kind, "warhead")


def _subject(roll: Rolled) -> str:
    if roll.damage:
        return f"{roll.target} at {roll.damage.odds}"
    return _WARHEAD_ROLLS.get(roll.kind, roll.target)


def _die(sortie: Sortie, roll: Rolled) -> str:
    text = f"{roll.total}{_BY_APP if roll.by_app else ''}{_FIXED if roll.was else ''}"
    if roll.damage and roll.is_count:
        return f"{text} of {counted(roll.damage.counted, 'die')} took effect"
    shot = sortie.shots.get(roll.number)
    return f"{text} ({shot.result})" if shot and shot.result != "miss" else text
