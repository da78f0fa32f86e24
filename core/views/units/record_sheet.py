"""One unit in full: for an Ogre, what its record sheet would show."""

from math import ceil

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun
from fizzle.core.rules.blast.attacks import loss_a_roll
from fizzle.core.rules.formulas import as_defended, full_strength
from fizzle.core.rules.interception.eligibility import shots_left
from fizzle.core.views.summary import describe_unit
from fizzle.core.views.units.readiness import can_it_shoot, needs_now
from fizzle.core.wording import aligned, counted

_NAMES: dict[str, str] = {Part.AP: "antipersonnel", Part.INTERNAL: "internal missiles"}
_MOST_BOXES = 20


def record_sheet(game: Game, unit: Unit) -> tuple[str, list[str]]:
    """Return a sentence that describes a unit, and lines of boxes that show how much is left of each of its parts."""
    unit_type = game.type_of(unit)
    heading = describe_unit(game, replace(unit, strength={}))
    if unit_type.kind != "ogre":
        if unit_type.shots:
            heading += (
                f"; {counted(unit_type.shots, 'shot')}, {needs_now(game, Gun(unit.name))}, range {unit_type.range}"
            )
        if unit_type.row:
            defended = as_defended(game.rules, unit)
            heading += f"; defence {defended.defence}, blast row {defended.row}"
    full = full_strength(game, unit.type)
    rows = []
    for part, left in unit.strength.items():
        whole = max(full.get(part, 0), left)
        if part == "sp":  # A building may begin with any number, so there is no whole to count from.
            rows.append(["  SP", "■" * min(ceil(left / loss_a_roll(game.rules, part)), _MOST_BOXES), str(left), ""])
        elif whole:
            per_box = max(loss_a_roll(game.rules, part), ceil(whole / _MOST_BOXES))
            boxes = ("■" * ceil(left / per_box)).ljust(ceil(whole / per_box), "□")
            rows.append([f"  {_NAMES.get(part, part)}", boxes, f"{left} of {whole}", _weapon_figures(game, unit, part)])
    heading = " ".join([f"{heading}.", *can_it_shoot(game, unit)])
    if not rows:
        return heading, []
    return heading, aligned(rows, gap=2)


def _weapon_figures(game: Game, unit: Unit, part: str) -> str:
    weapon = game.rules.weapons.get(part)
    if weapon is None:
        return ""
    text = f"{needs_now(game, Gun(unit.name, part))}, range {weapon.range}"
    if game.flying:
        text += f", {shots_left(game, Gun(unit.name, part))} to fire"
    return text
