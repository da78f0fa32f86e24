"""What to ask of the referee next, with lines that would be valid."""

from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.events.common import FACES
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Shot
from fizzle.core.rules.blast.auto import is_worth_offering
from fizzle.core.rules.blast.counts import can_be_counted
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.flight.fratricide import describe_zone, open_question, zone_over
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.rules.flight.position import describe_place
from fizzle.core.rules.flight.routes import detour
from fizzle.core.rules.formulas import (
    CERTAIN_FIZZLE,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    detonates_early,
    fizzle_effect,
    number_to_hit,
    why_that_number,
)
from fizzle.core.rules.interception.again import can_fire_again
from fizzle.core.rules.interception.eligibility import anyone_can_shoot
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.naming import the_gun, the_target
from fizzle.core.rules.pending import Pending, pending
from fizzle.core.rules.rolling import rolls_waiting
from fizzle.core.views.handfuls import what_it_needs
from fizzle.core.wording import counted, joined, quoted, spaced, spans


class Prompt(NamedTuple):
    text: str
    examples: tuple[str, ...]

    def __str__(self) -> str:
        examples = " or ".join(f"`{line}`" for line in self.examples)
        return f"{self.text} For example: {examples}."


@remember_recent
def prompt(game: Game) -> Prompt:
    waiting = pending(game)
    if waiting:
        return _PROMPTS[waiting.kind](game, waiting)
    return _ask_between_flights(game)


def _ask_between_flights(game: Game) -> Prompt:
    route = _route_example(game)
    launch = f"launch {route or 9}"
    if len(game.missiles) == game.first_of_turn:
        if route:
            return Prompt("Launch a missile, or `plan` one to see what it risks.", (launch, f"plan {route}"))
        if game.board and not game.units:
            hex_ = game.board.hex_at(1, 1)
            return Prompt(f"Name a side, then place its units, like u mcrl {hex_}", ("side red", launch, "help"))
        return Prompt("Launch a missile: say how many hexes away its target is.", (launch, "help"))
    caught = _caught_example(game)
    if caught:
        text = "What is near the blast? Give distances and units, like c 2: hvy 3: gev"
        if game.detonation and game.detonation.reached:
            text = "Is anything else near the blast? If not, launch again or end the turn."
        elif game.detonation and game.detonation.outcome == "second_stage":
            text = "What is in the missile's own hex? List it at distance 0, like c 0: hvy 3inf town"
        return Prompt(text, (*caught, launch, "turn"))
    return Prompt("Launch another missile, or end the turn.", (launch, "turn"))


def _caught_example(game: Game) -> tuple[str, ...]:
    """Return a tuple of one example `c` line, with which the referee lists what the last blast caught.

    It is empty unless there has been a detonation whose damage must be worked out from such a list, and not the map.
    """
    detonation = game.detonation
    if not detonation or detonation.outcome == "failure" or detonation.effects != "applied":
        return ()
    if game.board and detonation.hex:
        return ()
    victim = "town"
    for unit in game.units.values():
        if unit.alive and unit.name not in detonation.reached:
            victim = quoted(unit.name)
            break
    if victim == "town" and detonation.hex and detonation.hex.name in detonation.reached:
        return ()
    if detonation.outcome == "second_stage":
        return (f"c 0: {victim}",)
    return (f"c 2: {victim}",)


def _route_example(game: Game) -> str | None:
    """Return an example such as "crawler1 to 0712", which aims the first ready crawler at an enemy on the map."""
    if not game.board:
        return None
    for crawler in ready_crawlers(game)[:1]:
        for hex_, unit in game.placed():
            is_an_enemy_in_sight = crawler.side and unit.side != crawler.side and not unit.hidden
            if is_an_enemy_in_sight and hex_ != crawler.hex and not zone_over(game, hex_):
                return f"{quoted(crawler.name)} to {hex_}"
    return None


def _ask_who_shoots(game: Game, waiting: Pending) -> Prompt:
    where = f"{waiting.missile} is{describe_place(game)}."
    if game.missile.nuke:
        return Prompt(f"{where} A suitcase nuke cannot be shot at.", ("detonate", "adjust +1 damaged case"))
    if game.missile.route and not game.flight.rolled:
        return Prompt(f"{where} Who shoots? Type them like 2gev 5inf. If nobody does, `d`.", ("d", "d 11"))
    if game.missile.route:
        return Prompt(f"{where} No shot is left to roll. `d` detonates it.", ("d", "d 11", "fire 1 needs 11"))
    fire = []
    if anyone_can_shoot(game):
        fire.append("f all")
    if game.flight.rolled:
        return Prompt(f"{where} Does anyone else shoot? If not, `d` detonates it.", ("d", "d 11", *fire))
    shots = can_fire_again(game)
    if shots:
        return Prompt(
            f"{where} Who shoots? `f` repeats the last {counted(shots, 'shot')}.", ("f", "d", *_caught_example(game))
        )
    # The types are shown as prose, because no line that is offered may add units to the roster.
    return Prompt(f"{where} Who shoots? Type them like 2gev 5inf hwz.", (*fire, "d", *_caught_example(game)))


def _ask_for_shot_roll(game: Game, waiting: Pending) -> Prompt:
    shot, *later = queued_shots(game)
    text = f"Roll 2d6 for {the_gun(game, shot.gun)}: {_chances(shot)}."
    if shot.hex:
        text += f" {waiting.missile} is at {shot.hex}."
    elif game.missile.length and shot.place != game.missile.length:
        text += f" {waiting.missile} is {counted(shot.place, 'hex')} out."
    totals = "7"
    if later:
        text += f" {counted(len(later) + 1, 'shot')} left."
        totals = "7 10"
    if shot.gun and game.unit(shot.gun.unit).hidden:
        text += " It is hidden, so call for the dice yourself. A shot gives it away."
    return Prompt(text, (totals, "4+6", "hold", "roll"))


def _chances(shot: Shot) -> str:
    """Say what a shot needs on the dice, as in "11+ hits (12 − 1 tracking), 10 near miss"."""
    hits = number_to_hit(shot)
    text = f"{hits}+ hits{why_that_number(shot)}"
    if hits > HIGHEST_ROLL:
        text = f"it needs {hits}{why_that_number(shot)} and cannot hit"
    if LOWEST_ROLL <= hits - 1 <= HIGHEST_ROLL:
        text += f", {hits - 1} near miss"
    return text


def _ask_for_roll_after_hit(game: Game, waiting: Pending) -> Prompt:
    results = dict.fromkeys(FACES, "shoots it down")
    for face in FACES:
        if detonates_early(game.rules, face):
            results[face] = "detonates it here"
    return Prompt(f"{waiting.missile} is hit. Roll 1d6: {joined(spans(results))}.", ("3", "roll"))


def _ask_for_fizzle_roll(game: Game, waiting: Pending) -> Prompt:
    number = game.missile.fizzle_number
    outlook = f"{number} or less fizzles"
    if number >= CERTAIN_FIZZLE:
        outlook = "a fizzle is certain, but roll anyway"
    text = f"Roll 3d6 for {waiting.missile}: {outlook}."
    examples = ["11", "3 9", "roll"]
    if not waiting.hex:
        if game.board:
            text += " To have Fizzle work out the damage, first give its hex with `at`."
        else:
            examples += ["at 0712", "in water"]
    return Prompt(text, tuple(examples))


def _ask_for_effect_roll(game: Game, waiting: Pending) -> Prompt:
    modifier = game.missile.modifier or 0
    results = spans({total: OUTCOME_NAMES[fizzle_effect(game.rules, total - modifier)] for total in range(2, 13)})
    text = f"Roll 2d6 for the effect: {joined(results)}."
    if modifier:
        text += f" The −{modifier} is already counted in."
    return Prompt(text, ("9", "roll"))


def _ask_for_damage_rolls(game: Game, waiting: Pending) -> Prompt:
    attack = game.attacks[0]
    dice = counted(attack.rolls, "die")
    text = f"Roll {dice} for {the_target(game, attack)}: odds {attack.odds}, {what_it_needs(game, attack)}."
    examples = [("425361" * 2)[: min(attack.rolls, 12)], "roll all", "skip"]
    if attack.unit and game.unit(attack.unit).hidden:
        text += " It is hidden, so call for the dice yourself."
    if len(game.attacks) > 1:
        text += f" {rolls_waiting(game)} dice in all."
    if attack.rolls > 1 and can_be_counted(game, attack):
        text += " Type the dice, or `x` and how many of them hit."
        examples.insert(1, "x 1")
    if is_worth_offering(game):
        text += " `auto scenery` leaves towns, forests and roads to the app."
    return Prompt(text, tuple(examples))


def _ask_if_aimed_into_zone(game: Game, waiting: Pending) -> Prompt:
    _, blast = open_question(game) or (0, 0)
    return Prompt(
        f"Is {waiting.missile} aimed {describe_zone(game.blasts[blast])}? If so, it is destroyed.", ("y", "n")
    )


def _ask_for_detour(game: Game, waiting: Pending) -> Prompt:
    stops = detour(game)
    text = f"{waiting.missile}'s route enters a fratricide zone at {waiting.hex}."
    if stops is None:
        return Prompt(f"{text} There is no way round.", ("scrub",))
    return Prompt(f"{text} Give a way round, or scrub it.", (f"via {spaced(stops)}", "scrub"))


def _ask_about_nuke_blast(game: Game, waiting: Pending) -> Prompt:
    return Prompt(
        f"The rules give no blast for a suitcase nuke. Should {waiting.missile} do a cruise missile's damage?",
        ("y", "n"),
    )


def _ask_what_is_there(game: Game, waiting: Pending) -> Prompt:
    text = "Enter if that is right. If not: `see`, `gone`, or list it all with `c`."
    examples = (f"see hvy/d {waiting.hex}", "gone all", "c 2: hvy/f 3: 2gev")
    if game.unchecked and game.unchecked.outcome == "second_stage":
        examples = (f"see hvy {waiting.hex}", f"gone {waiting.hex}", "c 0: hvy 3inf")
    return Prompt(text, (*examples, "confirm"))


_PROMPTS = {
    "ready": _ask_who_shoots,
    "intercept": _ask_for_shot_roll,
    "premature": _ask_for_roll_after_hit,
    "fizzle": _ask_for_fizzle_roll,
    "effect": _ask_for_effect_roll,
    "damage": _ask_for_damage_rolls,
    "fratricide": _ask_if_aimed_into_zone,
    "route": _ask_for_detour,
    "blast": _ask_about_nuke_blast,
    "table": _ask_what_is_there,
}
