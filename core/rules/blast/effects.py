"""What a D or an X does to each kind of target."""

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import ROAD, Attack
from fizzle.core.rules.blast.attacks import SPILLOVER_RESULTS, loss_a_roll
from fizzle.core.rules.blast.markers import is_river_bridge
from fizzle.core.rules.board.roster import weakened
from fizzle.core.rules.board.terrain import damaged, turned_to, with_road_cut
from fizzle.core.rules.formulas import combat_result

UNHARMED = "no effect"


def read_die(game: Game, attack: Attack, total: int) -> tuple[str, str]:
    """Return the combat result of a damage die, and the words that show it.

    Spillover on a unit is one step milder: X counts as D, and D as NE.
    """
    result = combat_result(game.rules, attack.odds, total)
    if attack.second_stage and attack.unit and result in SPILLOVER_RESULTS:
        return SPILLOVER_RESULTS[result], f"{result} read as {SPILLOVER_RESULTS[result]}"
    return result, result


def harm_unit(game: Game, unit: Unit, part: str | None, result: str) -> tuple[Unit, str | None]:
    kind = game.type_of(unit).kind
    if result == "NE" or (result == "D" and kind in ("ogre", "weapon", "train", "building")):
        return unit, None
    if kind == "infantry":
        return _after_losses(game.rules, unit, {"squads": 1}, "a squad dies")
    if part:
        loss = min(loss_a_roll(game.rules, part), unit.strength[part])
        losses = {part: loss}
        if part == Part.RACK:
            losses[Part.INTERNAL] = 1
        return _after_losses(game.rules, unit, losses, f"{loss} lost")
    if result == "D" and unit.state == "ready":
        return replace(unit, state="disabled"), "disabled"
    if result == "X":
        return wrecked(unit), "destroyed"
    return wrecked(unit), "disabled again, so destroyed"


def wrecked(unit: Unit) -> Unit:
    return replace(unit, state="destroyed", strength=dict.fromkeys(unit.strength, 0))


def _after_losses(rules: Rules, unit: Unit, losses: dict[str, int], what: str) -> tuple[Unit, str | None]:
    after = weakened(rules, unit, losses)
    if not after.alive:
        return after, "destroyed"
    return after, what


def harm_ground(rules: Rules, ground: Ground, attack: Attack, result: str) -> tuple[Ground, str | None]:
    after = ground
    if attack.part == "terrain":
        if result == "X" or (result == "D" and ground.damaged):
            after = turned_to(ground, "rubble")
        elif result == "D":
            after = damaged(rules, ground)
    yields_to_a_d = attack.second_stage and not is_river_bridge(rules, ground)
    if (yields_to_a_d and result == "D") or (result == "X" and (attack.second_stage or attack.part == ROAD)):
        after = with_road_cut(after)
    changes = []
    if after.terrain != ground.terrain:
        changes.append("rubble")
    if after.damaged and not ground.damaged:
        changes.append("damaged")
    if after.road != ground.road:
        changes.append(f"{ground.road_name} cut")
    return after, ", ".join(changes) or None


def foresee(game: Game, attack: Attack, total: int) -> str | None:
    """Describe the harm that this die would do in the attack, without doing it. Return None if it would do none."""
    result, _ = read_die(game, attack, total)
    if attack.unit:
        return harm_unit(game, game.unit(attack.unit), attack.part, result)[1]
    return harm_ground(game.rules, ground_under(game, attack), attack, result)[1]


def ground_under(game: Game, attack: Attack) -> Ground:
    if attack.hex:
        return game.ground(attack.hex)
    return attack.ground
