"""Fratricide: the zones that blasts bar to later missiles, and the missiles that are lost to them."""

from bisect import bisect, bisect_left
from collections.abc import Iterable

from fizzle.core.errors import Refusal
from fizzle.core.model.events.blast import Blasted, Spared
from fizzle.core.model.events.flight import Ended
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.warheads import Blast, Detonation
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import counted


def zones(game: Game) -> list[Blast]:
    if not game.board:
        return []
    return [blast for blast in game.blasts if blast.hex]


def zone_over(game: Game, hex_: Hex) -> Blast | None:
    for blast in game.blasts:
        if game.board and blast.hex and game.board.distance(blast.hex, hex_) <= blast.radius:
            return blast
    return None


def describe_zone(blast: Blast) -> str:
    """Describe a blast's fratricide zone, like `within 6 hexes of M1's blast at 0712`."""
    text = f"within {counted(blast.radius, 'hex')} of {blast.missile}'s blast"
    if blast.hex:
        text += f" at {blast.hex}"
    return text


def first_barred(game: Game, route: Iterable[Hex]) -> tuple[Hex, Blast] | None:
    for hex_ in route:
        blast = zone_over(game, hex_)
        if blast:
            return hex_, blast
    return None


def check_clear(game: Game, hexes: Iterable[Hex], advice: str) -> None:
    barred = first_barred(game, hexes)
    if barred:
        hex_, blast = barred
        raise Refusal(f"{hex_} is {describe_zone(blast)}, so fratricide bars it for this turn. {advice}")


def open_question(game: Game) -> tuple[int, int] | None:
    """Find the next waiting missile of which the referee must be asked whether it is aimed inside a blast's radius.

    That is needed where there is no map, or either hex is unknown. Return the indexes of the missile and of the blast,
    or None if there is nothing to ask.
    """
    for number, blast in enumerate(game.blasts):
        # Missiles wait, and are asked about, in the order of their numbers.
        asked = 0
        if blast.spared:
            asked = bisect(game.waiting, blast.spared[-1])
        for index in game.waiting[asked:]:
            missile = game.missiles[index]
            known = game.board and blast.hex and missile.target
            if not (missile.nuke or known):
                return index, number
    return None


def spread(draft: Draft, detonation: Detonation) -> None:
    radii = draft.game.rules.fratricide
    radius = radii.reduced if detonation.outcome == "reduced" else radii.full
    draft.add(Blasted(Blast(detonation.missile, radius, detonation.hex)))
    draft.say(f"Fratricide: no missile may fly within {counted(radius, 'hex')} of it this turn.", "chore")


def lose_those_aimed_at_zones(draft: Draft) -> None:
    game = draft.game
    start = draft.start
    if not game.blasts:
        return
    # Until there is a new blast or a new map, only a new missile can be lost.
    checked = 0
    if len(game.blasts) == len(start.blasts) and game.board == start.board:
        checked = bisect_left(game.waiting, len(start.missiles))
    for index in game.waiting[checked:]:
        missile = draft.game.missiles[index]
        if missile.nuke or not missile.target:
            continue
        blast = zone_over(draft.game, missile.target)
        if blast:
            _lose_to_fratricide(draft, index, blast)


def answer_fratricide(draft: Draft, index: int, blast_number: int, *, lost: bool) -> None:
    blast = draft.game.blasts[blast_number]
    if lost:
        _lose_to_fratricide(draft, index, blast)
    else:
        draft.about = draft.game.missiles[index].name
        draft.add(Spared(index, blast_number))
        draft.say(f"{draft.about} is aimed clear. Its route must not pass {describe_zone(blast)} either.", "notable")


def _lose_to_fratricide(draft: Draft, index: int, blast: Blast) -> None:
    draft.about = draft.game.missiles[index].name
    draft.add(Ended(index, "fratricide"))
    draft.say(f"{draft.about} is lost to fratricide: it was aimed {describe_zone(blast)}.", "grave")
