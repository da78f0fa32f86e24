"""Missiles lost to the blast of an earlier one."""

from bisect import bisect_left

from fizzle.core.model.events.blast import Blasted, Spared
from fizzle.core.model.events.flight import Ended
from fizzle.core.model.warheads import Blast, Detonation
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.zones import describe_zone, zone_over
from fizzle.core.wording import counted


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
