"""Whether a unit can shoot at the flying missile, and what it would need."""

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.formulas import number_to_hit, why_that_number
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, obstacle_for, shots_left, usual_guns, weapon_of
from fizzle.core.rules.interception.queue import aim, queued_shots
from fizzle.core.rules.interception.selection import can_obey, nearest_hex_left, why_not
from fizzle.core.rules.naming import unit_label
from fizzle.core.wording import spoken


def _is_open_to_fire(game: Game) -> bool:
    return game.flight.stage == "flying" and not game.missile.nuke


def _shot_now(game: Game, gun: Gun) -> Shot:
    if _is_open_to_fire(game):
        shot = aim(game, Order(gun))
        if shot:
            return shot
    return Shot(gun, weapon_of(game, gun).needs, bonus=0, place=0)


def number_now(game: Game, gun: Gun) -> int:
    """Return the 2d6 total that a gun would need to hit if it were ordered to fire now, after any tracking bonus."""
    return number_to_hit(_shot_now(game, gun))


def needs_now(game: Game, gun: Gun) -> str:
    """Say what a gun needs for its next shot, or else needed for its last, as in "needs 11 (12 − 1 tracking)"."""
    shots = []
    if game.flying:
        shots = [*queued_shots(game), *(each.shot for each in reversed(game.flight.rolled))]
    shot = next((each for each in shots if each.gun == gun), None) or _shot_now(game, gun)
    return f"needs {number_to_hit(shot)}{why_that_number(shot)}"


def is_out_of_reach(game: Game, unit: Unit) -> bool:
    if not _is_open_to_fire(game) or game.type_of(unit).kind == "ogre":
        return False
    return any(aim(game, Order(gun)) is None for gun in usual_guns(game, unit))


def what_blocks(game: Game, unit: Unit) -> str | None:
    """Name what stands between a laser and the nearest hex of the route, if that is in range: "forest 0505"."""
    nearest = nearest_hex_left(game, unit)
    if not (game.board and unit.hex and nearest) or game.board.distance(unit.hex, nearest) > game.type_of(unit).range:
        return None
    obstacle = obstacle_for(game, unit, nearest)
    return f"{spoken(game.ground(obstacle).terrain)} {obstacle}" if obstacle else None


def _with_pronoun(sentence: str, label: str) -> str:
    """Put "It" in place of the label that starts a sentence, where the unit has just been named."""
    if sentence.startswith(label):
        return f"It {sentence.removeprefix(label)}"
    return sentence


def can_it_shoot(game: Game, unit: Unit) -> list[str]:
    """Return sentences that say whether a unit can shoot at the flying missile, and if not why.

    There are none unless a missile can be shot at now.
    """
    if not _is_open_to_fire(game):
        return []
    guns = usual_guns(game, unit)
    if game.type_of(unit).kind == "ogre":
        missiles = [Gun(unit.name, part) for part in SPENT_WHEN_FIRED]
        guns = [*guns, *(gun for gun in missiles if shots_left(game, gun))] or missiles[:1]
    guns = guns or [Gun(unit.name)]
    reasons = dict.fromkeys(why_not(game, gun, Order(gun)) for gun in guns)
    label = f"{unit_label(game, unit)} "
    sentences = [f"{_with_pronoun(reason, label)}." for reason in reasons if reason]
    able = [gun for gun in guns if can_obey(game, gun, Order(gun))]
    if not able:
        return [f"It cannot shoot at {game.missile.name}.", *sentences]
    if any(game.flight.held.get(gun) for gun in able):
        return [f"It can shoot at {game.missile.name}, but was told to hold its fire.", *sentences]
    return [f"It can shoot at {game.missile.name}.", *sentences]
