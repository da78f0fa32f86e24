"""The page's smaller parts: the turn and the score, the turn's missiles, and the latest rulings."""

from html import escape

from fizzle.core.model.events.common import Rolled, Telling
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.score import score_of, sides_in_play
from fizzle.core.views.table_page.markup import element, opening, tint, words
from fizzle.core.views.table_page.scene import MOST_MISSILES, Scene

_MOST_RULINGS = 40
_STATUSES = {
    "waiting": "waiting",
    "flying": "in flight",
    "shot_down": "shot down",
    "fratricide": "lost to fratricide",
    "scrubbed": "scrubbed",
}


def header(name: str, game: Game) -> str:
    return element("header", "", words("h1", "", name), words("p", "turn", game.turn_title()), _score(game))


def _score(game: Game) -> str:
    """Return the HTML for the points that each side has lost to detonations, and any that it has gained for towns."""
    score = score_of(game, game.missiles)
    sides: list[str | None] = [*sides_in_play(game)]
    if score.lost[None] or score.towns[None]:
        sides.append(None)
    if not sides:
        return element("p", "score")
    entries = []
    for side in sides:
        parts = [escape(opening(side or "no side")), words("b", "", score.lost[side])]
        if score.towns[side]:
            parts.append(words("small", "", f"gained {score.towns[side]} for towns"))
        entries.append(element("span", f"chip {tint(game, side)}", *parts))
    return element("p", "score", words("span", "label", "Points lost"), *entries)


def fate(missile: Missile) -> str:
    """Say in a few words what has become of a missile."""
    if missile.outcome:
        return OUTCOME_NAMES[missile.outcome]
    return _STATUSES[missile.status]


def missiles(scene: Scene) -> str:
    """Return an HTML list of the turn's missiles with their fates. It is empty unless there are several."""
    game = scene.game
    launched = game.missiles[game.first_of_turn :]
    if len(launched) < 2:
        return element("ul", "missiles")
    present = scene.missile
    first = 0
    if present in launched:
        first = max(0, min(launched.index(present) - MOST_MISSILES // 2, len(launched) - MOST_MISSILES))
    entries = []
    for missile in launched[first : first + MOST_MISSILES]:
        classes = f"{tint(game, missile.side)} {'present' * (missile is present)}"
        entries.append(element("li", classes, words("b", "", missile.name), fate(missile)))
    return element("ul", "missiles", *entries)


def rulings(scene: Scene) -> str:
    """Return an HTML section that lists the latest rolls and messages, newest first."""
    told = scene.told[-_MOST_RULINGS:]
    if not told:
        return element("section", "rulings")
    entries = [_ruling(each) for each in reversed(told)]
    return element("section", "rulings", words("h2", "", "Rulings"), element("ol", "", *entries, key=str(told[-1])))


def headline(scene: Scene) -> str:
    """Return the HTML for the latest roll or message alone, for a phone, where the full list is below the board."""
    if not scene.headline:
        return element("ol", "headline")
    return element("ol", "headline", _ruling(scene.headline), key=str(scene.headline))


def _ruling(told: Telling) -> str:
    """Return one roll or message as an HTML list item. A roll has its total beside it, and its result in bold."""
    if not isinstance(told, Rolled):
        return element("li", told.tone, element("span", "die none"), words("p", "", told.text))
    before, result, after = opening(told.account).rpartition(told.result)
    text = f"{escape(before)}<b>{escape(result)}</b>{escape(after)}"
    total = str(told.total)
    if told.is_count:
        total = f"×{total}"
    return element("li", told.tone, words("span", "die", total), element("p", "", text))
