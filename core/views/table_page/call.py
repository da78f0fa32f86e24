"""The largest thing on the page: whose roll it is and what it needs, beside the fizzle number."""

from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from fizzle.core.model.events.common import FACES
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.blast.account import account_of
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.blast.effects import UNHARMED
from fizzle.core.rules.flight.position import describe_place
from fizzle.core.rules.formulas import (
    CERTAIN_FIZZLE,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    detonates_early,
    fizzle_effect,
    number_to_hit,
)
from fizzle.core.rules.naming import gun_label, target_label
from fizzle.core.rules.rolling import rolls_waiting
from fizzle.core.views.handfuls import harm_by_faces
from fizzle.core.views.table_page.panels import fate
from fizzle.core.views.table_page.parts import box, tint
from fizzle.core.views.table_page.scene import Scene
from fizzle.core.wording import counted, first_to_last, spans, with_capital

_LAUNCHER, _DEFENDER = "The attacker", "The defender"
_NEXT_SHOOTERS = 2
_LONG = 30
"""A subject with more characters than this is set smaller."""


class _Call(NamedTuple):
    side: str | None
    heading: str
    subject: str
    needs: Markup
    aside: str = ""


def call(scene: Scene, *, is_brief: bool) -> Markup:
    said = _what_to_call(scene)
    subject = "subject"
    if len(said.subject) > _LONG:
        subject += " long"
    return box(
        "section",
        f"call {tint(scene.game, said.side)} {'brief' * is_brief}",
        box("div", "who", box("p", "heading", said.heading), box("h2", subject, said.subject)),
        box("div", "needs", said.needs),
        _fizzle_number(scene.missile),
        box("p", "aside", said.aside),
    )


def _what_to_call(scene: Scene) -> _Call:
    game = scene.game
    missile = scene.missile
    if not missile:
        side = game.whose_turn.side if game.whose_turn else None
        return _Call(side, game.turn_title(), "No missile is in flight", _verdict("All quiet"))
    where = f" at {missile.hex}" if missile.hex else ""
    roller = account_of(game, missile.name).roller
    match scene.waiting and scene.waiting.kind:
        case "intercept":
            return _shot(scene, roller)
        case "premature":
            return _after_a_hit(game, roller)
        case "fizzle":
            return _fizzle_roll(game, roller)
        case "effect":
            return _effect_roll(game, roller)
        case "damage":
            return _damage_roll(game, roller)
        case "ready":
            place = f"{missile.name} is{describe_place(game)}."
            if missile.nuke:
                return _Call(missile.side, "Suitcase nuke", f"{missile.name} is armed", _verdict("Stand by"), place)
            return _Call(missile.side, "In flight", f"{missile.name} is on its way", _verdict("Any shots?"), place)
        case "route":
            question = f"{missile.name} cannot fly through a fratricide zone"
            return _Call(missile.side, "In flight", question, _verdict("Another route?"))
        case "table" | "blast":
            question = f"{missile.name}: {fate(missile)}{where}"
            return _Call(missile.side, "The referee checks the table", question, _verdict("What is near it?"))
        case "fratricide":
            return _Call(missile.side, "Fratricide", f"Where was {missile.name} aimed?", _verdict("Near the blast?"))
    return _Call(missile.side, "No roll is waiting", f"{missile.name}{where}", _verdict(with_capital(fate(missile))))


def _rolls(side: str | None, dice: str, unnamed: str = _LAUNCHER) -> str:
    return f"{with_capital(side or unnamed)} rolls {dice}"


def _number(number: str, meaning: str, more: str = "") -> Markup:
    return box("b", "number", number) + box("p", "meaning", box("b", "", meaning), box("span", "", more))


def _outcomes(results: list[tuple[str, str]]) -> Markup:
    cells = (cell for totals, result in results for cell in (box("b", "", totals), box("span", "", result)))
    return box("div", f"outcomes {'one' * (len(results) == 1)} {'many' * (len(results) > 2)}", *cells)


def _verdict(text: str) -> Markup:
    return box("b", "verdict", text)


def _shot(scene: Scene, side: str | None) -> _Call:
    game = scene.game
    shot, *later = scene.shots
    hits = number_to_hit(shot)
    near_miss = ""
    if LOWEST_ROLL <= hits - 1 <= HIGHEST_ROLL:
        near_miss = f"{hits - 1} is a near miss"
    meaning = "to hit"
    if hits > HIGHEST_ROLL:
        meaning = "cannot hit"
    aside = "This is the last shot."
    if later:
        runs = [(gun, len(list(run))) for gun, run in groupby(each.gun for each in later)][:_NEXT_SHOOTERS]
        names = [gun_label(game, gun) + (f" ×{count}" if count > 1 else "") for gun, count in runs]
        aside = f"{len(scene.shots)} shots left. Next: {', '.join(names)}."
    heading = _rolls(side, "2d6", _DEFENDER)
    return _Call(side, heading, gun_label(game, shot.gun), _number(f"{hits}+", meaning, near_miss), aside)


def _after_a_hit(game: Game, side: str | None) -> _Call:
    results = dict.fromkeys(FACES, "shot down")
    results |= {face: "detonates here" for face in FACES if detonates_early(game.rules, face)}
    return _Call(side, _rolls(side, "1d6", _DEFENDER), f"{game.missile.name} is hit", _outcomes(spans(results)))


def _fizzle_roll(game: Game, side: str | None) -> _Call:
    missile = game.missile
    number = missile.fizzle_number
    needs = _number(f"{number + 1}+", "for a full blast", f"{number} or less fizzles")
    if number >= CERTAIN_FIZZLE:
        needs = _verdict("A fizzle is certain")
    place = f"{missile.name} is{describe_place(game)}."
    return _Call(side, _rolls(side, "3d6"), f"{missile.name} detonates", needs, place)


def _effect_roll(game: Game, side: str | None) -> _Call:
    missile = game.missile
    modifier = missile.modifier or 0
    totals = range(LOWEST_ROLL, HIGHEST_ROLL + 1)
    results = spans({total: OUTCOME_NAMES[fizzle_effect(game.rules, total - modifier)] for total in totals})
    aside = ""
    if modifier:
        aside = f"The −{modifier} is already counted in."
    return _Call(side, _rolls(side, "2d6"), f"{missile.name} fizzles", _outcomes(results), aside)


def _damage_roll(game: Game, side: str | None) -> _Call:
    attack = game.attacks[0]
    heading = f"{_rolls(side, counted(attack.rolls, 'die'), 'Its owner' if attack.unit else _LAUNCHER)} for"
    needs = _outcomes(harm_by_faces(game, attack) or [(first_to_last(FACES), UNHARMED)])
    aside = f"Odds {attack.odds}. {counted(rolls_waiting(game), 'die')} left to roll."
    return _Call(side, heading, with_capital(target_label(game, attack)), needs, aside)


def _fizzle_number(missile: Missile | None) -> Markup:
    if not missile:
        return box("div", "fizzle none")
    number = missile.fizzle_number
    pips = (box("i", "lit" * (pip <= number)) for pip in range(1, CERTAIN_FIZZLE + 1))
    return box(
        "div",
        "fizzle",
        box("span", "", "Fizzle number"),
        box("b", "", str(number), key=f"{missile.name} {number}"),
        box("div", "gauge", *pips),
    )
