"""Working out the attack that a detonation makes on each thing near it."""

from math import ceil

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.model.warheads import ROAD, Attack, Detonation, Outcome
from fizzle.core.rules.blast.markers import is_river_bridge
from fizzle.core.rules.formulas import as_defended, blast_odds, blast_reach, combat_odds, distance_factor, is_underwater
from fizzle.core.wording import counted, spoken

SPILLOVER_RESULTS = {"X": "D", "D": "NE"}
"""What each combat result counts as when the attack is spillover."""


def attacks_on_map(game: Game, detonation: Detonation) -> list[Attack]:
    """Return the attacks that a detonation makes on everything mapped within its reach.

    They are ordered by distance, then by hex. Within a hex, units come in roster order, then the terrain, then the
    road.
    """
    board = game.board
    centre = detonation.hex
    outcome = detonation.outcome
    if not (board and centre):
        return []
    stacks = game.stacks()
    reach = blast_reach(game.rules, outcome)
    attacks = []
    for distance, hex_ in sorted((board.distance(centre, hex_), hex_) for hex_ in {*stacks, *game.hexes}):
        if distance <= reach:
            ground = game.ground(hex_)
            for unit in stacks.get(hex_, []):
                attacks += attacks_on_unit(game.rules, outcome, unit, distance, ground)
            attacks += attacks_on_ground(game.rules, outcome, hex_, distance, ground)
    return attacks


def attacks_on_unit(rules: Rules, outcome: Outcome, unit: Unit, distance: int, ground: Ground) -> list[Attack]:
    unit_type = as_defended(rules, unit)
    squads = unit.strength.get("squads", 1)
    if outcome == "second_stage":
        if distance:
            return [Attack("NE", distance, "outside the hex", unit.name, hex=unit.hex, second_stage=True)]
        odds, working = spillover(rules, unit_type, squads, ground)
        return [Attack(odds, distance, working, unit.name, hex=unit.hex, second_stage=True)]
    if distance == 0:
        return [Attack("X", 0, "in the hex itself", unit.name, hex=unit.hex, rolls=squads)]
    effective, working = _effective_distance(rules, outcome, distance, *cover(rules, unit_type, ground))
    odds = blast_odds(rules, _blast_row(rules, unit), effective)
    if odds == "NE":
        return [Attack(odds, distance, working, unit.name, hex=unit.hex)]
    by_part = _rolls_by_part(rules, unit)
    return [Attack(odds, distance, working, unit.name, part, unit.hex, rolls=rolls) for part, rolls in by_part.items()]


def attacks_on_ground(rules: Rules, outcome: Outcome, hex_: Hex | None, distance: int, ground: Ground) -> list[Attack]:
    """Return a detonation's attacks on the town or forest, and the road, of one hex at this distance."""
    parts = []
    if ground.burns:
        parts.append("terrain")
    if ground.road == "intact":
        parts.append(ROAD)
    if outcome == "second_stage":
        strength = rules.second_stage.strength
        defence = rules.second_stage.hex_defence
        if is_river_bridge(rules, ground):
            defence = rules.second_stage.bridge_defence
        odds = combat_odds(strength, defence)
        working = f"strength {strength} against {defence}"
        if distance:
            odds = "NE"
            working = "outside the hex"
        # The terrain and the road share one roll.
        return [Attack(odds, distance, working, None, part, hex_, ground, second_stage=True) for part in parts[:1]]
    if distance == 0:
        return []
    effective, working = _effective_distance(rules, outcome, distance)
    return [Attack(blast_odds(rules, part, effective), distance, working, None, part, hex_, ground) for part in parts]


def cover(rules: Rules, unit_type: UnitType, ground: Ground) -> tuple[int, str]:
    """Return how many hexes the ground adds to a unit's distance from a blast, and the name of that cover."""
    if is_underwater(unit_type, ground):
        return rules.cover.underwater, "underwater"
    if ground.is_rubble and unit_type.kind == "infantry":
        return rules.cover.infantry_in_rubble, spoken(ground.terrain)
    by_terrain = {"forest": rules.cover.forest, "swamp": rules.cover.swamp, "town": rules.cover.town}
    return by_terrain.get(ground.terrain, 0), ground.terrain


def _effective_distance(
    rules: Rules, outcome: Outcome, distance: int, cover: int = 0, shelter: str = ""
) -> tuple[int, str]:
    """Return the distance to look up in the blast table, and the arithmetic as text.

    It is the real distance, multiplied for a weaker blast, plus `cover` hexes for the terrain that `shelter` names.
    """
    factor = distance_factor(rules, outcome)
    working = f"at {distance}"
    if factor == 2:
        working += f", doubled to {distance * factor}"
    elif factor > 2:
        working += f", ×{factor} = {distance * factor}"
    if cover:
        working += f", +{cover} {shelter} = {distance * factor + cover}"
    return distance * factor + cover, working


def _blast_row(rules: Rules, unit: Unit) -> str:
    """Return the row of the blast table that applies to the unit. A building's depends on the SP it has left."""
    if "sp" not in unit.strength:
        return as_defended(rules, unit).row
    if unit.strength["sp"] <= rules.sizes.small_building_up_to:
        return "small_building"
    if unit.strength["sp"] <= rules.sizes.medium_building_up_to:
        return "medium_building"
    return "large_building"


def _rolls_by_part(rules: Rules, unit: Unit) -> dict[str | None, int]:
    parts = [part for part in (*Part, "sp") if part != Part.INTERNAL and unit.strength.get(part)]
    if not parts:
        return {None: unit.strength.get("squads", 1)}
    return {part: ceil(unit.strength[part] / loss_a_roll(rules, part)) for part in parts}


def loss_a_roll(rules: Rules, part: str) -> int:
    if part in (Part.TREADS, "sp"):
        return rules.sizes.points_a_roll
    return 1


def spillover(rules: Rules, unit_type: UnitType, squads: int, ground: Ground) -> tuple[str, str]:
    """Return the odds of a second-stage failure's attack on one counter in its hex, and the arithmetic as text.

    The odds are a column of the combat table, or a result where no die is needed.
    """
    figures = rules.second_stage
    if unit_type.kind in ("ogre", "weapon", "train", "building"):
        return "NE", "in the hex, but spillover cannot harm it"
    in_town = ground.terrain == "town"
    base = unit_type.defence
    factor = 1
    if in_town:
        factor = figures.town
    if unit_type.kind == "infantry":
        base *= squads
        factor = _infantry_factor(rules, unit_type, ground)
    elif unit_type.kind == "truck":
        base = max(base, figures.truck_defence)
    elif unit_type.kind == "post" and base == 0:
        if not in_town:
            return "X", "in the hex, with no defence"
        base = figures.post_defence_in_town
        factor = 1
    defender = str(base)
    if squads > 1:
        defender = counted(squads, "squad")
    working = f"takes spillover {figures.spillover} against {defender}"
    if factor > 1:
        working += f" ×{factor} {spoken(ground.terrain)} = {base * factor}"
    odds = combat_odds(figures.spillover, base * factor)
    return SPILLOVER_RESULTS.get(odds, odds), working


def _infantry_factor(rules: Rules, unit_type: UnitType, ground: Ground) -> int:
    figures = rules.second_stage
    if ground.terrain == "town":
        return figures.infantry_in_town
    if ground.is_rubble or ground.terrain in ("forest", "swamp"):
        return figures.infantry_in_rough
    if unit_type.fights_underwater and is_underwater(unit_type, ground):
        return figures.marines_underwater
    return 1
