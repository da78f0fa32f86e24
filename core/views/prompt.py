"""What to ask of the referee next, with lines that would be valid."""

from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.rules.blast.counts import can_be_counted
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.rules.flight.position import describe_place
from fizzle.core.rules.flight.routes import detour
from fizzle.core.rules.flight.zones import describe_zone, open_question, zone_over
from fizzle.core.rules.formulas import CERTAIN_FIZZLE, FACES, detonates_early, fizzle_effect
from fizzle.core.rules.interception.again import can_fire_again
from fizzle.core.rules.interception.eligibility import anyone_can_shoot
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import Pending, pending
from fizzle.core.rules.rolling import rolls_waiting
from fizzle.core.views.handfuls import what_it_needs
from fizzle.core.views.ranges import joined, spans
from fizzle.core.wording import counted, quoted, spaced


class Prompt(NamedTuple):
    text: str
    examples: tuple[str, ...]
    question: str = ""
    """Something that may be answered first."""

    def __str__(self) -> str:
        return f"{self.text} For example: {' or '.join(f'`{line}`' for line in self.examples)}."


@remember_recent
def prompt(game: Game) -> Prompt:
    waiting = pending(game)
    return _PROMPTS[waiting.kind](game, waiting) if waiting else _idle(game)


def _idle(game: Game) -> Prompt:
    route = _route_example(game)
    launch = f"launch {route or 9}"
    if len(game.missiles) == game.first_of_turn:
        if route:
            return Prompt("Launch a missile, or `plan` one to see what it risks.", (launch, f"plan {route}"))
        return Prompt("Launch a missile: say how many hexes away its target is.", (launch, "help"))
    if caught := _caught_example(game):
        rings = (
            "0: hvy 3inf town"
            if game.detonation and game.detonation.outcome == "second_stage"
            else "1: gev 2: hvy/f 3inf/t town"
        )
        if game.detonation and game.detonation.reached:
            return Prompt("Is anything else caught? If not, launch again or end the turn.", (*caught, launch, "turn"))
        return Prompt(f"To roll the damage here, say what is how far: c {rings}", (*caught, launch, "turn"))
    return Prompt("Launch another missile, or end the turn.", (launch, "turn"))


def _caught_example(game: Game) -> tuple[str, ...]:
    """Offered after a detonation that the map did not resolve."""
    detonation = game.detonation
    if not detonation or detonation.outcome == "failure" or detonation.effects != "applied":
        return ()
    left = (unit for unit in game.units.values() if unit.alive and unit.name not in detonation.reached)
    victim = next((quoted(unit.name) for unit in left), "town")
    distance = 0 if detonation.outcome == "second_stage" else 2
    if (game.board and detonation.hex) or (victim == "town" and str(detonation.hex) in detonation.reached):
        return ()
    return (f"c {distance}: {victim}",)


def _route_example(game: Game) -> str | None:
    for crawler in ready_crawlers(game)[:1] if game.board else ():
        for hex_, unit in game.placed():
            if crawler.side and unit.side != crawler.side and hex_ != crawler.hex and not zone_over(game, hex_):
                return f"{quoted(crawler.name)} to {hex_}"
    return None


def _ready(game: Game, waiting: Pending) -> Prompt:
    where = f"{waiting.missile} is{describe_place(game)}."
    if game.missile.nuke:
        return Prompt(f"{where} A suitcase nuke cannot be shot at.", ("detonate", "adjust +1 damaged case"))
    if game.missile.route:
        return Prompt(f"{where} No shot is queued: `d` detonates.", ("d", "d 11", "fire 1 needs 11"))
    fire = ("f all",) if anyone_can_shoot(game) else ()
    if game.flight.rolled:
        return Prompt(f"{where} Anyone else? If not, `d` and the 3d6.", ("d", "d 11", *fire))
    if shots := can_fire_again(game):
        return Prompt(
            f"{where} Who shoots? `f` repeats the last {counted(shots, 'shot')}.", ("f", "d", *_caught_example(game))
        )
    # The types are shown as prose, because no line that is offered may add units to the roster.
    return Prompt(f"{where} Who shoots? Type them like 2gev 5inf hwz.", (*fire, "d", *_caught_example(game)))


def _intercept(game: Game, waiting: Pending) -> Prompt:
    shot, *later = queued_shots(game)
    hits = shot.needs - shot.bonus
    chances = [f"{max(hits, 2)}+ hits" if hits <= 12 else "it cannot hit"]
    if 2 <= hits - 1 <= 12:
        chances.append(f"{hits - 1} near miss")
    bonus = f" (+{shot.bonus})" if shot.bonus else ""
    place = shot.hex or ("" if game.missile.offboard else counted(shot.place, "hex"))
    text = f"Roll 2d6 for {shot.shooter}{f' at {place}' if place else ''}{bonus}: {', '.join(chances)}."
    then = f" {counted(len(later) + 1, 'shot')} left." if later else ""
    return Prompt(text + then, ("7 10" if later else "7", "4+6", "hold", "roll"))


def _premature(game: Game, waiting: Pending) -> Prompt:
    results = spans(
        {face: "detonates it here" if detonates_early(game.rules, face) else "shoots it down" for face in FACES}
    )
    return Prompt(f"{waiting.missile} is hit. Roll 1d6: {joined(results)}.", ("3", "roll"))


def _fizzle(game: Game, waiting: Pending) -> Prompt:
    number = game.missile.fizzle_number
    outlook = (
        "a fizzle is certain, but it still takes the roll" if number >= CERTAIN_FIZZLE else f"{number} or less fizzles"
    )
    text = f"Roll 3d6 for {waiting.missile}: {outlook}. The 2d6 may follow on the line."
    if game.board and not waiting.hex:
        text += " First give its hex with `at`, to have the map worked out."
    return Prompt(text, ("11", "3 9", "roll", *([] if game.board or waiting.hex else ["at 0712", "in water"])))


def _effect(game: Game, waiting: Pending) -> Prompt:
    modifier = game.missile.modifier or 0
    results = spans({total: OUTCOME_NAMES[fizzle_effect(game.rules, total - modifier)] for total in range(2, 13)})
    as_rolled = f". As rolled, before the −{modifier}" if modifier else ""
    return Prompt(f"Roll 2d6 for the effect{as_rolled}: {joined(results)}.", ("9", "roll"))


def _damage(game: Game, waiting: Pending) -> Prompt:
    attack = game.attacks[0]
    text = f"Roll {counted(attack.rolls, 'die')} for {attack.target} ({attack.odds}): {what_it_needs(game, attack)}."
    examples = [("425361" * 2)[: min(attack.rolls, 12)], "roll all", "skip"]
    if game.attacks[1:]:
        text += f" {rolls_waiting(game)} dice in all."
    if attack.rolls > 1 and can_be_counted(game, attack):
        text += " Type their faces, or `x` and how many took effect in each handful."
        examples.insert(1, "x 1")
    return Prompt(text, tuple(examples))


def _fratricide(game: Game, waiting: Pending) -> Prompt:
    _, blast = open_question(game) or (0, 0)
    return Prompt(f"Is {waiting.missile} aimed {describe_zone(game.blasts[blast])}? Yes loses it.", ("y", "n"))


def _route(game: Game, waiting: Pending) -> Prompt:
    stops = detour(game)
    text = f"{waiting.missile}'s route enters a fratricide zone at {waiting.hex}."
    if stops is None:
        return Prompt(f"{text} There is no way round.", ("scrub",))
    return Prompt(f"{text} Give a way round, or scrub it.", (f"via {spaced(stops)}", "scrub"))


def _blast(game: Game, waiting: Pending) -> Prompt:
    return Prompt(
        f"No source gives a suitcase nuke's blast. Apply a cruise missile's to {waiting.missile}?", ("y", "n")
    )


_PROMPTS = {
    "ready": _ready,
    "intercept": _intercept,
    "premature": _premature,
    "fizzle": _fizzle,
    "effect": _effect,
    "damage": _damage,
    "fratricide": _fratricide,
    "route": _route,
    "blast": _blast,
}
