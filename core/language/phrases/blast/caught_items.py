"""Reading one item of a `caught` line, such as `2hvy/f/d` or `town`."""

from typing import NamedTuple

from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.phrases.forces import read_count, read_force_or_unit
from fizzle.core.language.phrases.roster_doubts import ask_about_next_type, at_the_ogre, is_bare_plural, read_the_ogre
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.phrases.vocabulary import BRIDGE_NAMES, PART_WORDS, ROAD_NAMES, TERRAIN_WORDS, with_plurals
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground, Terrain, Unit, UnitState
from fizzle.core.rules.blast.victims import Scenery, Troops, Victims
from fizzle.core.rules.board.recruiting import headcount, living

_GROUNDS = {
    **{words: Ground(terrain) for words, terrain in TERRAIN_WORDS.meanings.items() if Ground(terrain).burns},
    **with_plurals({"damaged town": Ground("town", damaged=True), "damaged forest": Ground("forest", damaged=True)}),
    **with_plurals(dict.fromkeys(ROAD_NAMES, Ground(road="intact"))),
    **with_plurals(dict.fromkeys((*BRIDGE_NAMES, "river bridge"), Ground("water", road="intact"))),
}
_GROUND_WORDS = Phrases(_GROUNDS)
COVER_LETTERS: dict[str, Terrain] = {"f": "forest", "t": "town", "s": "swamp", "w": "water", "r": "rubble"}
STATE_MARKS: dict[str, UnitState] = {"d": "disabled", "disabled": "disabled", "ok": "ready", "ready": "ready"}
_MARKS_HINT = (
    " Use /f, /t, /s, /w or /r, for forest, town, swamp, water or rubble. /d is already disabled, and /ok is not."
)


class Item(NamedTuple):
    """One item of a `caught` line, with the reader's positions at its start and end."""

    victims: Victims
    cover: Terrain | None
    start: int
    end: int

    @property
    def lacks_cover(self) -> bool:
        """Whether it is units for which the item itself gives no cover."""
        return isinstance(self.victims, Troops) and self.cover is None


def cover_mark(cover: Terrain | None) -> str:
    """Write a cover as a suffix, such as `/f`. No cover is written as nothing."""
    if cover is None:
        return ""
    letters = {terrain: letter for letter, terrain in COVER_LETTERS.items()}
    return f"/{letters.get(cover, cover)}"


def take_possible_cover(reader: Reader, game: Game) -> Terrain | None:
    """Read a terrain if one comes next and could be a cover. `forest hex` and `river bridge` could not."""
    if reader.peek().word in game.units:
        return None
    terrain, length = reader.match(TERRAIN_WORDS)
    ground, ground_length = reader.match(_GROUND_WORDS)
    if ground:
        if ground.road:
            return None
        terrain, length = ground.terrain, ground_length
    if reader.peek(length).word in ("hex", "hexes"):
        return None
    reader.position += length
    return terrain


def read_item(reader: Reader, game: Game) -> Item:
    """Read a unit's name, so many of a type, or so many hexes of scenery, with any suffixes."""
    start = reader.position
    victims = _read_victims(reader, game)
    words = reader.since(start)
    cover = None
    while reader.peek().word.startswith("/") and reader.peek().word not in game.units:
        mark = reader.peek().word[1:]
        terrain = COVER_LETTERS.get(mark) or TERRAIN_WORDS.meanings.get(mark)
        if not (terrain or mark in STATE_MARKS or mark == "off"):
            raise reader.expected("a cover", _MARKS_HINT)
        if isinstance(victims, Scenery):
            raise ground_takes_no_cover(words)
        if (terrain and cover) or (mark in STATE_MARKS and victims.state):
            raise Refusal(f"`{words}` gives its cover, or its state, twice. Give it once, or list the units apart.")
        if terrain:
            cover = terrain
        elif mark in STATE_MARKS:
            victims = victims._replace(state=STATE_MARKS[mark])
        else:
            victims = victims._replace(off_the_map=True)
        reader.advance()
    if reader.peek().word in ("disabled", "ready"):
        raise reader.expected("a cover or the next item", " Write `hvy/d` for a disabled one, and `hvy/ok` if not.")
    return Item(victims, cover, start, reader.position)


def ground_takes_no_cover(words: str) -> Refusal:
    return Refusal(f"`{words}` is not a unit, so it cannot be in cover or disabled. Leave out what follows it.")


def take_ground(reader: Reader, game: Game) -> Ground | None:
    """Read a town, forest, road or bridge if one comes next."""
    if reader.peek().word in game.units:
        return None
    ground = reader.take_phrase(_GROUND_WORDS)
    if ground:
        reader.take("hex", "hexes")
        if ground.terrain == "water" and not game.rules.readings.river_bridges:
            return Ground(road="intact")
    return ground


def _read_victims(reader: Reader, game: Game) -> Victims:
    start = reader.position
    count = read_count(reader, game)
    ground = take_ground(reader, game)
    if ground:
        return Scenery(ground, count or 1)
    if at_the_ogre(reader, game):
        ogre = read_the_ogre(reader, game, count)
        _refuse_an_ogres_part(reader, game, ogre.type)
        return Troops(ogre)
    found = read_force_or_unit(reader, game, count)
    if isinstance(found, Unit):
        _refuse_an_ogres_part(reader, game, found.type)
        return Troops(found)
    _refuse_an_ogres_part(reader, game, found.code)
    ask_about_next_type(reader, game, found)
    if is_bare_plural(found, reader.since(start)):
        _ask_how_many(reader, game, found.code, start)
    return Troops(found.whole)


def _ask_how_many(reader: Reader, game: Game, code: str, start: int) -> None:
    """Raise `Ambiguous` if a plural with no count could mean all that the roster has off the map."""
    number = headcount(unit for unit in living(game, code) if not unit.hex)
    if number > 1:
        marks = reader.fork()
        while marks.peek().word.startswith("/"):
            marks.advance()
        suffixes = marks.since(reader.position)
        raise Ambiguous(
            reader.since(start),
            Choice(f"one {code}", marks.rewritten(start, f"1 {code}{suffixes}")),
            Choice(f"all {number} on the roster", marks.rewritten(start, f"{number} {code}{suffixes}")),
            released=True,
        )


def _refuse_an_ogres_part(reader: Reader, game: Game, code: str) -> None:
    part, length = reader.match(PART_WORDS)
    if game.rules.types[code].kind != "ogre" or not part or reader.peek().word in game.units:
        return
    if length >= match_type(reader, game)[1]:
        raise Refusal(
            f"A blast catches a whole Ogre, and Fizzle asks for each part's dice. Leave out `{reader.peek().text}`."
        )
