"""One unit in full: for an Ogre, what its record sheet would show."""

from math import ceil

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun
from fizzle.core.rules.blast.attacks import loss_a_roll
from fizzle.core.rules.formulas import as_defended, full_strength
from fizzle.core.rules.interception.eligibility import shots_left
from fizzle.core.views.columns import aligned
from fizzle.core.views.summary import describe_unit
from fizzle.core.wording import counted

_NAMES = {"ap": "antipersonnel", "internal": "internal missiles", "sp": "SP"}
_MOST_BOXES = 20


def record_sheet(game: Game, unit: Unit) -> tuple[str, list[str]]:
    """A heading, and rows in columns."""
    unit_type, full = game.type_of(unit), full_strength(game, unit.type)
    heading = describe_unit(game, replace(unit, strength={}))
    if unit_type.kind != "ogre":
        facts = (
            [f"{counted(unit_type.shots, 'shot')}, needs {unit_type.needs}, range {unit_type.range}"]
            if unit_type.shots
            else []
        )
        if unit_type.row:
            defended = as_defended(game.rules, unit)
            facts.append(f"defence {defended.defence}, blast row {defended.row}")
        heading += "".join(f"; {fact}" for fact in facts)
    rows = []
    for part, left in unit.strength.items():
        if whole := max(full.get(part, 0), left):
            each = max(loss_a_roll(game.rules, part), ceil(whole / _MOST_BOXES))
            boxes = ("■" * ceil(left / each)).ljust(ceil(whole / each), "□")
            rows.append([f"  {_NAMES.get(part, part)}", boxes, f"{left} of {whole}", _use(game, unit, part)])
    return f"{heading}.", aligned(rows, gap=2) if rows else []


def _use(game: Game, unit: Unit, part: str) -> str:
    weapon = game.rules.weapons.get(part)
    if weapon is None:
        return ""
    left = f", {shots_left(game, Gun(unit.name, part))} to fire" if game.flying else ""
    return f"needs {weapon.needs}, range {weapon.range}{left}"
