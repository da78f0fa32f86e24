"""The roster as the referee reads it during a flight: those who roll come first, in order."""

from typing import NamedTuple, get_args

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.parts import AMMUNITION, BATTERIES
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun, RolledShot, Shot, ShotResult
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.rules.formulas import number_to_hit
from fizzle.core.rules.interception.eligibility import shots_left, usual_guns, why_silent
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending
from fizzle.core.views.summary import describe_unit
from fizzle.core.views.units.readiness import is_out_of_reach, number_now, what_blocks
from fizzle.core.wording import counted

_RESULTS = {"miss": "miss", "near miss": "NEAR", "hit": "HIT"}


class Interceptor(NamedTuple):
    """A row of the roster: a unit and its shots at the latest missile.

    Extra shots, which come from no unit, share a row whose `unit` is None.
    """

    unit: Unit | None
    rolled: list[RolledShot]
    queued: list[Shot]
    is_next: bool = False


@remember_recent
def interceptors(game: Game) -> list[Interceptor]:
    """Return a row for every unit on the roster, with its rolled and queued shots at the latest missile.

    Units that shoot or are attacked come first, in the order of their rolls. The one whose roll is awaited is marked.
    """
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
    for unit in sorted(game.units.values(), key=lambda unit: _sort_key(game, unit, launching)):
        rows.setdefault(unit.key, Interceptor(unit, [], []))
    waiting = pending(game)
    if waiting and (waiting.kind == "intercept" or (waiting.kind == "damage" and game.attacks[0].unit)):
        key = (waiting.subject or "").casefold()
        rows[key] = rows[key]._replace(is_next=True)
    return sorted(rows.values(), key=lambda row: bool(row.unit and not row.unit.alive and not game.flying))


def _launching_side(game: Game) -> str | None:
    if game.flying:
        return game.missile.side
    if game.missiles:
        return game.missiles[-1].side
    crawlers = ready_crawlers(game)
    if crawlers:
        return crawlers[0].side
    return None


def _sort_key(game: Game, unit: Unit, launching: str | None) -> tuple[bool, ...]:
    return not unit.alive, bool(launching) and unit.side == launching, not usual_guns(game, unit), unit.state != "ready"


def needs(game: Game, row: Interceptor) -> str:
    """Return the roll that a row's unit needs to hit, such as "9+", with any bonus counted in.

    It is for the next shot, or else the last one, or else the unit's usual gun. With none of these it is empty.
    """
    shots = row.queued or [each.shot for each in row.rolled[-1:]]
    if shots:
        return f"{number_to_hit(shots[0])}+"
    if row.unit and row.unit.alive:
        guns = usual_guns(game, row.unit)
        if guns:
            return f"{number_now(game, guns[0])}+"
    return ""


def standing(game: Game, row: Interceptor) -> str:
    """Return the status shown in a roster row, such as "takes 2-1", "disabled", "2 to roll" or "out of reach".

    With nothing else to report, it is the guns, squads or structure points that the unit has left, or else empty.
    """
    unit = row.unit
    for attack in game.attacks:
        if unit and attack.unit == unit.name:
            return f"takes {attack.odds}"
    if unit and unit.state != "ready":
        if game.type_of(unit).kind == "weapon" and not unit.alive:
            return "spent"
        return unit.state
    if row.rolled:
        return _shots_so_far(row)
    if len(row.queued) > 1:
        return f"{len(row.queued)} to roll"
    if row.queued or unit is None:
        return "to roll"
    if game.flying and any(game.flight.held.get(gun) for gun in usual_guns(game, unit)):
        return "holds"
    if unit.name in game.lasers_resting:
        return "no fire at units"
    silence = why_silent(game, unit)
    if silence == "own side" or silence == "underwater":
        return silence
    if not silence and is_out_of_reach(game, unit):
        obstacle = what_blocks(game, unit)
        return f"behind {obstacle}" if obstacle else "out of reach"
    return _shots_or_strength_left(game, unit)


def _shots_so_far(row: Interceptor) -> str:
    """Give a row's best roll, or its number of misses, and how many shots it has left, such as "10 NEAR, 2 left"."""
    best = max(reversed(row.rolled), key=lambda each: get_args(ShotResult).index(each.result))
    text = f"{best.total} {_RESULTS[best.result]}"
    if best.result == "miss" and len(row.rolled) > 1:
        text = f"{len(row.rolled)} misses"
    if row.queued:
        text += f", {len(row.queued)} left"
    return text


def _shots_or_strength_left(game: Game, unit: Unit) -> str:
    if game.type_of(unit).kind == "ogre":
        batteries = sum(shots_left(game, Gun(unit.name, part)) for part in BATTERIES)
        missiles = sum(shots_left(game, Gun(unit.name, part)) for part in AMMUNITION)
        left = {"gun": batteries, "missile": missiles}  # `msl` would be shorter, but is a Missile Tank.
        return " ".join(counted(number, noun) for noun, number in left.items() if number) or "cannot shoot"
    if "sp" in unit.strength:
        return f"{unit.strength['sp']} SP"
    if unit.strength.get("squads", 0) > 1:
        return counted(unit.strength["squads"], "squad")
    return ""


def matches(game: Game, row: Interceptor, search: str) -> bool:
    if row.unit is None:
        return False
    text = f"{describe_unit(game, row.unit)} {row.unit.type} {row.unit.state}"
    return all(word in text.casefold() for word in search.casefold().split())
