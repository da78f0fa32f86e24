"""The guess as the referee checks it against the table: who would shoot, or what a blast is about to be ruled on."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import CLEAR, Ground, Unit
from fizzle.core.model.warheads import Detonation, Shot
from fizzle.core.rules.blast.attacks import attacks_on_ground, attacks_on_unit
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.blast.listing import still_listed
from fizzle.core.rules.board.guess import within_reach
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.formulas import blast_reach, number_to_hit
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.naming import counts_by_type, has_own_name
from fizzle.core.rules.pending import pending
from fizzle.core.wording import counted, listed, spaced


class Stack(NamedTuple):
    """Like counters that stand together, or the scenery of a ring."""

    place: str
    """The hex and its terrain, as far as they are known."""
    side: str | None
    words: str
    is_minor: bool = False
    """Whether it needs no second look: it is scenery, or the blast cannot harm it there."""


class Guess(NamedTuple):
    heading: str
    groups: list[tuple[str, list[Stack]]]
    """Each ring of a blast, or each place on the route where shots are taken, under a short label."""
    if_empty: str
    caution: str = ""


@remember_recent
def guess_of(game: Game) -> Guess | None:
    """Return what the referee is to check now: before a missile's first shot, or before its blast takes effect."""
    if game.unchecked:
        return _around_the_blast(game, game.unchecked)
    waiting = pending(game)
    if waiting and waiting.kind in ("ready", "intercept") and game.missile.route and not game.flight.rolled:
        return _along_the_route(game)
    return None


def _along_the_route(game: Game) -> Guess:
    missile = game.missile
    groups = []
    for hex_, shots in groupby(queued_shots(game), key=lambda shot: shot.hex):
        by_unit = groupby(shots, key=lambda shot: shot.gun and shot.gun.unit)
        stacks = [_shooter(game, name, list(run)) for name, run in by_unit]
        groups.append((f"{missile.name} at {hex_}", _merged(stacks)))
    whose = f"{missile.side}'s " if missile.side else ""
    heading = f"{game.turn_title()}: {whose}{missile.name} flies {describe_flight(missile)}. Who would shoot:"
    if_empty = "Nobody. Those in range hold their fire." if game.flight.held else "No unit that Fizzle has on the map."
    return Guess(heading, groups, if_empty)


def _shooter(game: Game, name: str | None, shots: list[Shot]) -> Stack:
    if name is None:
        return Stack("", None, counted(len(shots), "extra shot"))
    unit = game.unit(name)
    needs = []
    for (part, number), run in groupby(shots, lambda shot: (shot.gun and shot.gun.part, number_to_hit(shot))):
        needs.append(f"{len(list(run))} {part} {number}+" if part else f"{number}+")
    words = _counter(game, unit, with_parts=False)
    return Stack(_place(unit.hex, game.ground(unit.hex)), unit.side, f"{words}: {listed(needs)}")


def _around_the_blast(game: Game, blast: Detonation) -> Guess:
    assert blast.hex
    placed = [(away, unit, game.ground(unit.hex)) for away, unit in within_reach(game, blast.hex, blast.outcome)]
    placed += [(x.distance, game.unit(x.unit), x.ground) for x in still_listed(game, blast) if x.unit]
    rings: dict[int, list[Stack]] = {}
    for distance, unit, ground in placed:
        is_safe = all(x.odds == "NE" for x in attacks_on_unit(game.rules, blast.outcome, unit, distance, ground))
        words = _counter(game, unit, with_parts=not is_safe) + (", safe" if is_safe else "")
        rings.setdefault(distance, []).append(Stack(_place(unit.hex, ground), unit.side, words, is_safe))
    for distance, words in _scenery(game, blast):
        rings.setdefault(distance, []).append(Stack("", None, words, is_minor=True))
    question = f"Is this all within {counted(blast_reach(game.rules, blast.outcome), 'hex')}?"
    if blast.outcome == "second_stage":
        question = "Is this what stands in that hex?"
    heading = f"{blast.missile} in {blast.hex}, {game.ground(blast.hex)}: {OUTCOME_NAMES[blast.outcome]}. {question}"
    groups = [(f"at {distance}", _merged(rings[distance])) for distance in sorted(rings)]
    return Guess(heading, groups, "Nothing that Fizzle has on the map.", _shooters_left_out(game, blast))


def _shooters_left_out(game: Game, blast: Detonation) -> str:
    names = dict.fromkeys(each.shot.gun.unit.casefold() for each in game.flight.rolled if each.shot.gun)
    units = [unit for key in names if (unit := game.units.get(key)) and unit.alive and not unit.hex]
    if not units or blast.listed:
        return ""
    return f"Not in this list, as they shot from no known hex: {counts_by_type(game, units)}."


def _scenery(game: Game, blast: Detonation) -> Iterator[tuple[int, str]]:
    assert blast.hex
    board = require_board(game)
    grounds: list[tuple[int, Hex | None, Ground]] = [
        *((board.distance(blast.hex, hex_), hex_, ground) for hex_, ground in sorted(game.hexes.items())),
        *((each.distance, None, each.ground) for each in blast.listed if not each.unit),
    ]
    rings: dict[int, dict[str, list[str]]] = {}
    for distance, hex_, ground in grounds:
        for attack in attacks_on_ground(game.rules, blast.outcome, None, distance, ground):
            if attack.odds != "NE":
                kind = f"damaged {attack.target}" if ground.damaged and attack.part == "terrain" else attack.target
                rings.setdefault(distance, {}).setdefault(kind, []).append(str(hex_ or "(no hex)"))
    for distance, kinds in rings.items():
        yield distance, "; ".join(f"{kind} {spaced(hexes)}" for kind, hexes in kinds.items())


def _place(hex_: Hex | None, ground: Ground) -> str:
    return spaced(filter(None, [hex_, ground != CLEAR and ground]))


def _counter(game: Game, unit: Unit, *, with_parts: bool) -> str:
    """Describe a counter as it looks on the table, with all about it that a ruling depends on."""
    facts = [game.type_of(unit).name]
    if has_own_name(unit):
        facts = [f"{facts[0]} {unit.name}"]
    if "squads" in unit.strength:
        facts.append(counted(unit.strength["squads"], "squad"))
    if unit.state == "disabled":
        facts.append("DISABLED")
    if unit.hidden:
        facts.append("hidden")
    if with_parts:
        parts = {part: left for part, left in unit.strength.items() if left and part not in ("squads", Part.INTERNAL)}
        facts += (f"{left} {part.upper() if len(part) == 2 else part}" for part, left in parts.items())
    return listed(facts, most=20)


def _merged(stacks: Iterable[Stack]) -> list[Stack]:
    """Count like counters that are next to each other in the list as one item, such as "2 × GEV"."""
    runs = ((stack, len(list(run))) for stack, run in groupby(stacks))
    return [stack._replace(words=f"{count} × {stack.words}") if count > 1 else stack for stack, count in runs]
