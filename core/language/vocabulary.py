"""The words for types, terrain and an Ogre's parts, and what may serve as a name."""

import re

from fizzle.core import limits
from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.words import Phrases, Reader
from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import TERRAINS, UNIT_STATES, Terrain, Unit
from fizzle.core.model.tables import OGRE_PARTS, Rules
from fizzle.core.wording import spoken


def _with_plurals(meanings: dict[str, str]) -> dict[str, str]:
    plurals = {re.sub(r"(?<=r)y$", "ie", phrase) + "s": meaning for phrase, meaning in meanings.items()}
    return plurals | {phrase + "'s": meaning for phrase, meaning in meanings.items()} | meanings


TERRAIN_WORDS: Phrases[Terrain] = Phrases(
    {form: terrain for terrain in TERRAINS for form in (terrain, spoken(terrain), terrain.replace("-", "_"))}
)
PART_WORDS = Phrases(
    _with_plurals(
        {str(part): str(part) for part in OGRE_PARTS}
        | {"main battery": "main", "secondary battery": "secondary", "missile rack": "rack", "tread": "treads"}
    )
)
ROAD_WORDS = ("road", "rail", "bridge")

# Fixed, not taken from the list of commands: a new command must not outlaw a name in an old script.
_RESERVED = """launch nuke fire hold adjust detonate caught skip via scrub turn roll map side unit move remove set
terrain undo redo fix note status help new open rename quit at in to by as and all of offboard needs squad squads sp
cut damaged"""
KEYWORDS = frozenset(_RESERVED.split()).union(UNIT_STATES, ROAD_WORDS, TERRAIN_WORDS.meanings, PART_WORDS.meanings)

_NICKNAMES = {
    "heavy": "hvy",
    "heavies": "hvy",
    "superheavy": "shvy",
    "superheavies": "shvy",
    "super heavy": "shvy",
    "gev-pc": "gevpc",
    "marine": "mar",
    "combat engineer": "ce",
    "engineer": "ce",
    "crawler": "mcrl",
    "loaded missile crawler": "mcrl",
    "empty crawler": "crl",
}
_COUNTED = re.compile(r"([0-9]+)([^0-9].*)")
_NUMBER = re.compile(r"[-+.]?\d[-+.\d ]*(?<! )[x×]?")


@remember_recent
def type_words(rules: Rules) -> Phrases[str]:
    names = dict(_NICKNAMES)
    for code, unit_type in rules.types.items():
        name = " ".join(unit_type.name.casefold().split())
        forms = {name, spoken(name)}
        if code.startswith("mk") and name.startswith("mark "):
            forms |= {f"{mark} {number}" for mark in ("mark", "mk") for number in (code[2:], name[5:])}
        if unit_type.kind == "ogre":
            forms |= {f"ogre {form}" for form in (code, *forms)}
        names = dict.fromkeys(forms, code) | names
    return Phrases(_with_plurals(names | {code: code for code in rules.types}))


def is_reserved(rules: Rules, word: str) -> bool:
    types = type_words(rules).meanings
    counted = _COUNTED.fullmatch(word)
    counted_type = counted and (counted[2] in types or counted[2].lstrip("x×") in types)
    return bool(word in KEYWORDS or word in types or _NUMBER.fullmatch(word) or counted_type)


def read_name(reader: Reader, what: str) -> str:
    if not reader.peek().text or reader.peek().word in (",", ";", "=", '"'):
        raise reader.expected(what)
    return reader.advance().text


def read_new_name(reader: Reader, rules: Rules) -> str:
    name = read_name(reader, "a name")
    limits.enforce(len(name), limits.NAME_LENGTH, "a name holds", "characters", "Shorten it.")
    if is_reserved(rules, name.casefold()):
        raise Refusal(f"`{name}` is a type, keyword or number, so it cannot be a name. Choose another.")
    if not name.isprintable() or '"' in name:
        raise Refusal("A name cannot hold a double quote or an invisible character. Choose another.")
    return name


def read_count(reader: Reader, game: Game) -> int | None:
    """`2`, `2x`, `2 x`, the 2 of `2gev`, or `2 squads of`."""
    word = reader.peek().word
    if (joined := _COUNTED.fullmatch(word)) and word not in game.units:
        rest = joined[2]
        known = type_words(game.rules).meanings.keys() | PART_WORDS.meanings.keys()
        starts = {phrase.split()[0] for phrase in known} | {"squad", "squads"}
        if rest in ("x", "×") or rest in starts:
            reader.split_next(joined[1], rest)
        elif rest[0] in "x×" and rest[1:] in starts:
            reader.split_next(joined[1], rest[1:])
    if not reader.digits():
        return None
    count = reader.number("a count")
    limits.enforce(count, limits.COUNT, "a count is", "of a kind", "Split it over two lines.")
    if count == 0:
        raise Refusal("A count is 1 or more. Leave out what there is none of.")
    reader.take("x", "×")
    if reader.take("squad", "squads"):
        reader.take("of")
    return count


def take_type(reader: Reader, rules: Rules) -> str | None:
    code = reader.take_phrase(type_words(rules))
    if code and rules.types[code].kind == "infantry":
        reader.take("squad", "squads")
    return code


def take_type_or_unit(reader: Reader, game: Game, count: int | None) -> str | Unit:
    """A type's code, or a unit of the roster."""
    name = reader.peek().text
    unit = game.units.get(name.casefold())
    if not (unit and reader.match(type_words(game.rules))[1] < 2) and (code := take_type(reader, game.rules)):
        return code
    if unit is None:
        raise unknown(reader, game, "a type or a unit's name")
    if count is not None:
        raise Refusal(f"A count goes before a type, and {unit.name} is a name. Leave out the {count}.")
    reader.advance()
    return unit


def unknown(reader: Reader, game: Game, what: str) -> Refusal:
    known = [*game.rules.types, *(unit.name for unit in game.units.values()), *type_words(game.rules).meanings]
    near = "" if reader.done else did_you_mean(reader.peek().text, known) or " `help types` lists the types."
    return reader.expected(what, near)


def read_terrain(reader: Reader) -> Terrain:
    reader.take("a", "the")
    if terrain := reader.take_phrase(TERRAIN_WORDS):
        return terrain
    raise reader.expected("a terrain", did_you_mean(reader.peek().text, TERRAINS) or f" Use {', '.join(TERRAINS)}.")
