"""Every verb, and where to point a referee whose first word is none."""

from fizzle.core.language.readers.app import APP, SCREEN, SHARING
from fizzle.core.language.readers.board import BOARD, KEPT_BOARDS
from fizzle.core.language.readers.dice import DICE
from fizzle.core.language.readers.exports import EXPORTING
from fizzle.core.language.readers.flight import MISSILES
from fizzle.core.language.readers.record import ADVICE, QUERIES, RECORD, TURNS
from fizzle.core.language.readers.roster import ROSTER
from fizzle.core.language.readers.shots import SHOOTING
from fizzle.core.language.verbs import Verb
from fizzle.core.language.words import TERRAIN_WORDS
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import known_side
from fizzle.core.model.pieces import LOADED_CRAWLER
from fizzle.core.wording import quoted

GROUPS = (
    MISSILES,
    SHOOTING,
    DICE,
    TURNS,
    ROSTER,
    BOARD,
    KEPT_BOARDS,
    RECORD,
    QUERIES,
    ADVICE,
    SHARING,
    EXPORTING,
    SCREEN,
    APP,
)
VERBS = {word: verb for group in GROUPS for verb in group.verbs for word in (verb.name, *verb.aliases)}

_EVERYDAY_WORDS = {
    "end next": "`turn` ends the turn.",
    "report": "`export` writes the battle report, and `export html` a web page.",
    "post discord forum": "`export discord` and `export bbcode` write posts, and `copy turn` copies this turn's.",
    "picture image": "`export board` draws the board.",
    "tv television projector players watch": "`share` serves a page for a television or the players' phones.",
    "where best target targets": "`aim mcrl1` finds the best targets for a crawler.",
    "danger risk risks threat threats": "`aim red` shows where red's crawlers would do the most harm.",
    "points": "`score` shows the points, and `set HQ points 30` gives a unit its own.",
    "road river bridge": "`terrain road 0712-1012` draws on the map.",
    "save": "Every line is saved as you enter it. `export` writes the battle report.",
    "light dark contrast colours colors": "`theme light` changes the colours.",
    "add place": "`unit hvy 0712` adds a unit.",
    "safest route": "`plan mcrl1 to 0712 safest` finds the safest route.",
    "shoot intercept": "`fire 2 gev` says who shoots.",
    "ogre": "`unit mk5` adds an Ogre. During a flight, `ogre` makes it shoot.",
    "damage": "`c 2: hvy` rolls the damage to a tank 2 hexes from the blast.",
    "change correct": "`fix 14 10` changes roll 14 to 10.",
}
_BY_WORD = {word: advice for words, advice in _EVERYDAY_WORDS.items() for word in words.split()}


def signpost(game: Game, word: str) -> str | None:
    unit = game.units.get(word)
    if unit:
        verbs = ("look", "launch" if unit.type == LOADED_CRAWLER else "fire", "move", "set")
        return f"A line starts with what to do: {', '.join(f'`{verb} {quoted(unit.name)}`' for verb in verbs)}."
    if word in TERRAIN_WORDS.meanings:
        return f"`terrain {word} 0712` puts it on the map."
    if known_side(game, word) or word in ("red", "blue"):
        return f"A line starts with what to do, as in `launch 9 by {word}`."
    return _BY_WORD.get(word)


def described_forms(verb: Verb) -> list[tuple[str, str]]:
    (line, meaning), *rest = verb.forms.items()
    aliases = "".join(f" Also `{alias}`." for alias in verb.aliases)
    return [(line, meaning + aliases), *rest]
