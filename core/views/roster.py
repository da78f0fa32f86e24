"""The roster as the referee reads it during a flight: those who roll come first, in order."""

from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import RolledShot, Shot
from fizzle.core.rules.board.positions import doubt
from fizzle.core.rules.interception.eligibility import usual_guns, weapon_of, why_silent
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending
from fizzle.core.views.summary import describe_unit, strength_left


class Interceptor(NamedTuple):
    """A unit and its shots at the latest missile. Shots that no table covers have a row with no unit."""

    unit: Unit | None
    rolled: list[RolledShot]
    queued: list[Shot]
    is_next: bool = False


@remember_recent
def interceptors(game: Game) -> list[Interceptor]:
    rows: dict[str, Interceptor] = {}

    def row_of(shot: Shot) -> Interceptor:
        key = shot.gun.unit.casefold() if shot.gun else ""
        return rows.setdefault(key, Interceptor(game.units.get(key), [], []))

    for rolled in game.flight.rolled:
        if not rolled.shot.gun or rolled.shot.gun.unit.casefold() in game.units:
            row_of(rolled.shot).rolled.append(rolled)
    for shot in queued_shots(game):
        row_of(shot).queued.append(shot)
    if game.attacks:
        targets = (game.unit(attack.unit) for attack in game.attacks if attack.unit)
        rows = {unit.key: Interceptor(unit, [], []) for unit in targets}
    for unit in sorted(game.units.values(), key=lambda unit: (not unit.alive, not usual_guns(game, unit))):
        rows.setdefault(unit.key, Interceptor(unit, [], []))
    waiting = pending(game)
    if waiting and (waiting.kind == "intercept" or (waiting.kind == "damage" and game.attacks[0].unit)):
        key = (waiting.subject or "").casefold()
        rows[key] = rows[key]._replace(is_next=True)
    return list(rows.values())


def needs(game: Game, row: Interceptor) -> str:
    if shots := row.queued or [each.shot for each in row.rolled[-1:]]:
        return f"needs {shots[0].needs}" + (f"−{shots[0].bonus}" if shots[0].bonus else "")
    guns = usual_guns(game, row.unit) if row.unit and row.unit.alive else []
    return f"needs {weapon_of(game, guns[0]).needs}" if guns else ""


def standing(game: Game, row: Interceptor) -> str:
    """What it rolled or why it is not shooting, in a few words."""
    unit = row.unit
    if attack := next((each for each in game.attacks if unit and each.unit == unit.name), None):
        return f"takes {attack.odds}"
    if unit and unit.state != "ready":
        return "spent" if game.type_of(unit).kind == "weapon" and not unit.alive else unit.state
    if row.rolled:
        words = {"miss": "miss", "near miss": "NEAR", "hit": "HIT"}
        earlier = [str(each.total) if each.result == "miss" else f"{each.total}*" for each in row.rolled[-3:-1]]
        return " ".join([*earlier, f"{row.rolled[-1].total} {words[row.rolled[-1].result]}"])
    if row.queued or unit is None:
        return "queued" + (f" ×{len(row.queued)}" if row.queued[1:] else "")
    if game.flying and any(game.flight.held.get(gun) for gun in usual_guns(game, unit)):
        return "holds"
    if unit.name in game.lasers_resting:
        return "no fire at units"
    silence = why_silent(game, unit)
    return silence if silence == "own side" or silence == "underwater" else _left(unit)


def _left(unit: Unit) -> str:
    if "treads" in unit.strength:
        return f"treads {unit.strength['treads']}"
    return "" if unit.strength.get("squads") == 1 else strength_left(unit)


def matches(game: Game, row: Interceptor, search: str) -> bool:
    if row.unit is None:
        return False
    text = f"{describe_unit(game, row.unit)} {row.unit.type} {row.unit.state} {doubt(game, row.unit)}"
    return all(word in text.casefold() for word in search.casefold().split())
