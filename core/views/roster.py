"""The roster as the referee reads it during a flight: those who roll come first, in order."""

from typing import NamedTuple, get_args

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun, RolledShot, Shot, ShotResult
from fizzle.core.rules.board.positions import stale_mark
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.rules.interception.eligibility import (
    BATTERIES,
    SPENT_WHEN_FIRED,
    shots_left,
    usual_guns,
    weapon_of,
    why_silent,
)
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending
from fizzle.core.views.summary import describe_unit
from fizzle.core.wording import counted

_RESULTS = {"miss": "miss", "near miss": "NEAR", "hit": "HIT"}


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
    launching = _launching_side(game)
    for unit in sorted(game.units.values(), key=lambda unit: _rank(game, unit, launching)):
        rows.setdefault(unit.key, Interceptor(unit, [], []))
    waiting = pending(game)
    if waiting and (waiting.kind == "intercept" or (waiting.kind == "damage" and game.attacks[0].unit)):
        key = (waiting.subject or "").casefold()
        rows[key] = rows[key]._replace(is_next=True)
    return sorted(rows.values(), key=lambda row: bool(row.unit and not row.unit.alive and not game.flying))


def _launching_side(game: Game) -> str | None:
    """Between flights, the side that launched last or that has a missile to launch."""
    if game.flying:
        return game.missile.side
    return game.missiles[-1].side if game.missiles else next((each.side for each in ready_crawlers(game)), None)


def _rank(game: Game, unit: Unit, launching: str | None) -> tuple[bool, ...]:
    """Those who may yet shoot come first, and the launching side and the destroyed last."""
    return not unit.alive, bool(launching) and unit.side == launching, not usual_guns(game, unit), unit.state != "ready"


def needs(game: Game, row: Interceptor) -> str:
    """The total that hits, with any bonus counted in."""
    if shots := row.queued or [each.shot for each in row.rolled[-1:]]:
        return f"{max(shots[0].needs - shots[0].bonus, 2)}+"
    guns = usual_guns(game, row.unit) if row.unit and row.unit.alive else []
    return f"{weapon_of(game, guns[0]).needs}+" if guns else ""


def standing(game: Game, row: Interceptor) -> str:
    """What it rolled or why it is not shooting, in a few words."""
    unit = row.unit
    if attack := next((each for each in game.attacks if unit and each.unit == unit.name), None):
        return f"takes {attack.odds}"
    if unit and unit.state != "ready":
        return "spent" if game.type_of(unit).kind == "weapon" and not unit.alive else unit.state
    if row.rolled:
        # The roll that mattered most, and what is still to come.
        best = max(reversed(row.rolled), key=lambda each: get_args(ShotResult).index(each.result))
        all_missed = best.result == "miss" and len(row.rolled) > 1
        rolled = f"{len(row.rolled)} misses" if all_missed else f"{best.total} {_RESULTS[best.result]}"
        return f"{rolled}, {len(row.queued)} left" if row.queued else rolled
    if row.queued or unit is None:
        return f"{len(row.queued)} to roll" if row.queued[1:] else "to roll"
    if game.flying and any(game.flight.held.get(gun) for gun in usual_guns(game, unit)):
        return "holds"
    if unit.name in game.lasers_resting:
        return "no fire at units"
    silence = why_silent(game, unit)
    return silence if silence == "own side" or silence == "underwater" else _left(game, unit)


def _left(game: Game, unit: Unit) -> str:
    if game.type_of(unit).kind == "ogre":
        batteries, missiles = (
            sum(shots_left(game, Gun(unit.name, part)) for part in parts) for parts in (BATTERIES, SPENT_WHEN_FIRED)
        )
        return counted(batteries, "shot") + (f", {missiles} msl" if missiles else "")
    if "sp" in unit.strength:
        return f"{unit.strength['sp']} SP"
    return counted(unit.strength["squads"], "squad") if unit.strength.get("squads", 0) > 1 else ""


def matches(game: Game, row: Interceptor, search: str) -> bool:
    if row.unit is None:
        return False
    text = f"{describe_unit(game, row.unit)} {row.unit.type} {row.unit.state} {stale_mark(game, row.unit)}"
    return all(word in text.casefold() for word in search.casefold().split())
