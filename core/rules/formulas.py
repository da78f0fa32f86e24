"""Looking things up in the rule tables."""

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.parts import USUAL_PARTS, Part
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.model.warheads import Missile, Outcome, Shot, ShotResult

CERTAIN_FIZZLE = 18
_GEVS = ("gev", "lgev", "gevpc", "hovertruck")
LOWEST_ROLL = 2
HIGHEST_ROLL = 12


def tracking_bonus(rules: Rules, missile: Missile, hexes: int) -> int:
    """Return the bonus to a shot at a missile `hexes` from its launch hex. It is fixed for one from off the map."""
    if missile.offboard:
        return rules.tracking.offboard
    earned = 0
    for start, bonus in zip(rules.tracking.from_hexes, rules.tracking.bonus, strict=True):
        if hexes >= start:
            earned = bonus
    return earned


def hexes_out(game: Game, place: int) -> int:
    """Return the distance that sets the tracking bonus once the missile has flown `place` hexes.

    Under the `bonus_by_distance` rule it is the direct distance from the launch hex, if the route is known. Otherwise
    it is `place` itself.
    """
    missile = game.missile
    if game.rules.readings.bonus_by_distance and game.board and missile.origin and missile.route:
        return game.board.distance(missile.origin, missile.route[place - 1])
    return place


def bonus_at(game: Game, place: int) -> int:
    return tracking_bonus(game.rules, game.missile, hexes_out(game, place))


def shot_result(total: int, needs: int, bonus: int) -> ShotResult:
    short = needs - total - bonus
    if short <= 0:
        return "hit"
    if short == 1:
        return "near miss"
    return "miss"


def detonates_early(rules: Rules, total: int) -> bool:
    return total >= rules.fizzle.early_from


def fizzles(number: int, total: int) -> bool:
    return total <= number


def fizzle_modifier(rules: Rules, number: int) -> int:
    return number // rules.fizzle.modifier_step


def fizzle_effect(rules: Rules, modified: int) -> Outcome:
    if modified <= rules.fizzle.failure_up_to:
        return "failure"
    if modified <= rules.fizzle.second_stage_up_to:
        return "second_stage"
    if modified <= rules.fizzle.reduced_up_to:
        return "reduced"
    return "full"


def combat_odds(strength: int, defence: int) -> str:
    """Return the combat table's column for an attack, such as `2-1`, rounded in the defender's favour.

    Odds beyond the ends of the table give X or NE, which need no die.
    """
    if strength >= 5 * defence:
        return "X"
    if strength >= defence:
        return f"{strength // defence}-1"
    if 2 * strength >= defence:
        return "1-2"
    return "NE"


def combat_result(rules: Rules, odds: str, total: int) -> str:
    return rules.combat[odds].split()[total - 1]


def blast_odds(rules: Rules, row: str, distance: int) -> str:
    """Look up the odds in a row of the blast table, at a distance of 1 or more. Past the end of the row they are NE."""
    cells = rules.blast[row].split()
    if distance > len(cells):
        return "NE"
    return cells[distance - 1]


def distance_factor(rules: Rules, outcome: Outcome) -> int:
    """Return what distances are multiplied by on the blast table: more than 1 only for a reduced explosion."""
    if outcome == "reduced":
        return rules.fizzle.reduced_distance_factor
    return 1


def blast_reach(rules: Rules, outcome: Outcome) -> int:
    if outcome not in ("reduced", "full"):
        return 0
    return max(len(row.split()) for row in rules.blast.values()) // distance_factor(rules, outcome)


def can_be_disabled(unit_type: UnitType) -> bool:
    return unit_type.kind in ("armour", "truck", "post")


def is_underwater(unit_type: UnitType, ground: Ground) -> bool:
    """Whether a unit of this type is submerged on this ground. An intact bridge keeps it out of the water."""
    return unit_type.submerges and ground.terrain == "water" and ground.road != "intact"


def as_defended(rules: Rules, unit: Unit) -> UnitType:
    unit_type = rules.types[unit.type]
    if unit.defence is None:
        return unit_type
    # A house-ruled GEV shows itself by using row D0 in spite of its defence.
    is_gev = unit.type in _GEVS or (unit_type.kind == "armour" and unit_type.row == "D0" and unit_type.defence > 0)
    if is_gev:
        return replace(unit_type, defence=unit.defence)
    return replace(unit_type, defence=unit.defence, row=f"D{min(unit.defence, 3)}")


def full_strength(game: Game, code: str) -> dict[str, int]:
    rules = game.rules
    unit_type = rules.types[code]
    if unit_type.kind == "ogre":
        ogre = rules.ogres[code]
        if ogre.arm:
            return {part: getattr(ogre, part) for part in Part}
        return {part: getattr(ogre, part) for part in USUAL_PARTS}
    if unit_type.kind == "infantry":
        return {"squads": rules.sizes.squads_in_counter}
    if unit_type.kind == "building":
        return {"sp": unit_type.sp}
    return {}


def number_to_hit(shot: Shot) -> int:
    """Return the least total on the dice that hits, with the tracking bonus already counted in."""
    return max(shot.needs - shot.bonus, LOWEST_ROLL)


def why_that_number(shot: Shot) -> str:
    """Return the working to follow a number to hit, like ` (12 − 1 tracking)`. It is empty if there is no bonus."""
    if shot.bonus:
        return f" ({shot.needs} − {shot.bonus} tracking)"
    return ""
