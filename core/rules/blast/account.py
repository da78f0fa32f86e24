"""The one account of a missile, which every view draws: where it got to, who rolls next, and what it did."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tolls import Loss, Scar, Toll
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.blast.detonation import cratered
from fizzle.core.rules.blast.markers import OGRE_IN_THE_RIVER, bridge_fell, falls_with_bridge, marker, swamp_reminder
from fizzle.core.rules.naming import the_unit
from fizzle.core.rules.pending import Pending, pending
from fizzle.core.wording import spoken

Job = Literal["Remove", "Flip to disabled", "Mark off"]
JOBS: tuple[Job, ...] = get_args(Job)


class Casualty(NamedTuple):
    """What happened to one counter. `where` places one that has no hex, as in "in forest at 3"."""

    before: Unit
    after: Unit
    where: str = ""

    @property
    def job(self) -> Job:
        if not self.after.alive:
            return "Remove"
        return "Flip to disabled" if self.after.state != self.before.state else "Mark off"

    @property
    def lost(self) -> dict[str, int]:
        losses = {part: had - self.after.strength.get(part, 0) for part, had in self.before.strength.items()}
        return {part: number for part, number in losses.items() if number > 0}

    @property
    def marks(self) -> list[str]:
        """What to mark off, like `main 2 → 1` and `treads 45 → 40`."""
        had = self.before.strength
        return [f"{part} {had[part]} → {had[part] - number}" for part, number in self.lost.items()]


class Harm(NamedTuple):
    """What a blast did. Counters come from west to east, and those with no hex come last."""

    casualties: tuple[Casualty, ...]
    scars: tuple[Scar, ...]
    chores: tuple[str, ...]
    """Everything to do at the table besides the casualties' jobs and `ground_jobs`, with no full stops."""
    towns: int = 0
    """How many town hexes it turned to rubble or a crater."""

    def needing(self, job: str) -> list[Casualty]:
        return [each for each in self.casualties if each.job == job]

    @property
    def ground_jobs(self) -> dict[str, list[str]]:
        jobs: dict[str, list[Hex]] = {}
        for scar in self.scars:
            for job in _jobs_on(scar.before, scar.after):
                if scar.hex:
                    jobs.setdefault(job, []).append(scar.hex)
        return {job: [hex_.name for hex_ in sorted(hexes)] for job, hexes in jobs.items()}


class Account(NamedTuple):
    missile: Missile
    hex: Hex | None
    """Where it is, or where it ended, if that is known. One that has not left is in its launch hex."""
    flown: tuple[Hex, ...]
    """The part of its route that is behind it, which ends with `hex`."""
    waiting: Pending | None
    """What the game waits for, if that is about this missile."""
    roller: str | None
    """The side that throws the awaited dice, or None if no dice wait or the side is not known."""
    harm: Harm
    crater: Scar | None
    """Its own hex, if it exploded where no map could say what it caught. Otherwise that is among `harm.scars`."""

    @property
    def chores(self) -> tuple[str, ...]:
        if self.crater:
            return (marker(self.crater.hex, self.crater.before, self.crater.after).rstrip("."), *self.harm.chores)
        return self.harm.chores


def account_of(game: Game, missile_name: str) -> Account:
    missile = next(each for each in reversed(game.missiles) if each.name == missile_name)
    waiting = pending(game)
    if waiting and waiting.missile != missile_name:
        waiting = None
    toll = game.toll_of(missile_name)
    crater = None
    if toll.unmapped and missile.outcome in ("reduced", "full"):
        crater = Scar(missile.hex, toll.unmapped, cratered(toll.unmapped, missile.outcome))
    hex_ = _got_to(game, missile, waiting)
    flown = missile.route[: missile.route.index(hex_) + 1] if hex_ and hex_ in missile.route else ()
    if hex_ == missile.target:
        flown = missile.route
    return Account(missile, hex_, flown, waiting, _roller(game, missile, waiting), harm_in(game, toll), crater)


def _got_to(game: Game, missile: Missile, waiting: Pending | None) -> Hex | None:
    if missile.status != "flying":
        return missile.hex or missile.origin
    if waiting and waiting.kind not in ("route", "fratricide"):
        return waiting.hex
    if missile.route and game.flight.passed:
        return missile.route[game.flight.passed - 1]
    return game.flight.hex or missile.origin


def _roller(game: Game, missile: Missile, waiting: Pending | None) -> str | None:
    """A shooter's owner rolls its shot and hit, a target's owner its damage, and the launching side the rest."""
    if not (waiting and waiting.dice):
        return None
    launcher = missile.side or (game.whose_turn.side if game.whose_turn else None)
    others = [side for side in game.sides if side != launcher]
    defender = others[0] if launcher and len(others) == 1 else None
    if waiting.kind == "intercept":
        return _owner(game, waiting.subject) or defender
    if waiting.kind == "premature":
        gun = game.flight.rolled[-1].shot.gun
        return _owner(game, gun.unit if gun else None) or defender
    if waiting.kind == "damage" and game.attacks[0].unit:
        return _owner(game, game.attacks[0].unit)
    return launcher


def _owner(game: Game, name: str | None) -> str | None:
    unit = game.units.get((name or "").casefold())
    return unit.side if unit else None


def harm_in(game: Game, toll: Toll) -> Harm:
    losses = sorted(toll.losses, key=lambda loss: (loss.before.hex is None, loss.before.hex or 0))
    chores = (*_bridge_chores(game, toll.scars), *_train_chores(game, toll.losses), *toll.chores)
    casualties = tuple(Casualty(loss.before, loss.after, loss.where) for loss in losses)
    return Harm(casualties, toll.scars, chores, toll.towns)


def _jobs_on(before: Ground, after: Ground) -> Iterator[str]:
    if after.terrain != before.terrain:
        yield f"Place {spoken(after.terrain)}"
    elif after.damaged != before.damaged:
        yield "Mark damaged"
    if after.road != before.road:
        yield f"Cut the {after.road_name}"


def ogres_in_the_river(game: Game, scar: Scar) -> list[Unit]:
    if not bridge_fell(game.rules, scar.before, scar.after):
        return []
    known = (unit for unit in scar.survivors if unit.type in game.rules.types)
    return [unit for unit in known if not falls_with_bridge(game.rules, unit)]


def _bridge_chores(game: Game, scars: Iterable[Scar]) -> Iterator[str]:
    for scar in sorted((scar for scar in scars if scar.hex), key=lambda scar: scar.hex or 0):
        if bridge_fell(game.rules, scar.before, scar.after):
            yield swamp_reminder(scar.hex)
        for unit in ogres_in_the_river(game, scar):
            yield f"Roll for {the_unit(game, unit)}, which fell with the bridge: {OGRE_IN_THE_RIVER}"


def _train_chores(game: Game, losses: Iterable[Loss]) -> Iterator[str]:
    for loss in losses:
        unit = loss.after
        kind = game.rules.types.get(unit.type)
        if kind and kind.kind == "train" and not unit.alive:
            train = the_unit(game, unit, loss.where)
            if game.ground(unit.hex).road != "cut":
                yield f"Cut the rails under {train}, which was destroyed (9.03)"
            yield f"If {train} was the front counter of a moving train, remove the other counter too"
