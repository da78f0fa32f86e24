"""The vocabulary: the words for numbers, terrain, an Ogre's parts and types of unit, and those that are no names."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from fizzle.core.commands.table import Layer
from fizzle.core.language.tokens import tokens_of
from fizzle.core.memo import remember_recent
from fizzle.core.model.parts import USUAL_PARTS, Part
from fizzle.core.model.pieces import TERRAINS, UNIT_STATES, Ground, Terrain, UnitState
from fizzle.core.model.tables import VULCAN, Rules

Meaning = TypeVar("Meaning")


def spelling(words: Iterable[str]) -> str:
    """Return the key by which a phrase is looked up, in which dots and hyphens make no difference."""
    return " ".join(words).replace(".", "").replace("-", " ").replace("_", " ")


class Phrases(Generic[Meaning]):
    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = {spelling([phrase]): meaning for phrase, meaning in meanings.items()}
        self.longest = max(phrase.count(" ") + 1 for phrase in self.meanings)
        self.first_words = {phrase.partition(" ")[0] for phrase in self.meanings}


def _plural(phrase: str) -> str:
    return re.sub(r"(?<=[rtv])y$", "ie", phrase) + "s"


def _with_plurals(meanings: Mapping[str, Meaning]) -> dict[str, Meaning]:
    return {_plural(phrase): meaning for phrase, meaning in meanings.items()} | dict(meanings)


def _number_words() -> dict[str, int]:
    to_nineteen = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen"""
    small = {word: number for number, word in enumerate(to_nineteen.split(), 1)}
    numbers = small | {"a": 1, "an": 1, "a dozen": 12, "half a dozen": 6, "two dozen": 24, "a pair of": 2}
    for tens, word in enumerate(("twenty", "thirty", "forty", "fifty", "sixty"), 2):
        numbers[word] = 10 * tens
        numbers |= {f"{word} {digit}": 10 * tens + number for digit, number in small.items() if number < 10}
    return numbers


NUMBER_WORDS = Phrases(_number_words())

_PLAYERS_TERRAIN: dict[str, Terrain] = {
    **dict.fromkeys(("river", "lake", "sea", "ocean"), "water"),
    **dict.fromkeys(("wood", "tree"), "forest"),
    **dict.fromkeys(("city", "village"), "town"),
    **dict.fromkeys(("marsh", "marshes", "bog"), "swamp"),
    **dict.fromkeys(("open", "plain"), "clear"),
    "ruin": "rubble",
}
_TERRAIN = _with_plurals(_PLAYERS_TERRAIN | {str(terrain): terrain for terrain in TERRAINS})
_ROADS = ("road", "rail", "railroad", "railway", "highway")
_BRIDGES = ("bridge", "road bridge", "rail bridge")
_MARKS_ON_A_HEX: dict[str, Layer] = {"cut": "cut", "damaged": "damaged", "no-road": "no-road", "no-route": "no-road"}

TERRAIN_WORDS = Phrases(_TERRAIN)
LAYER_WORDS = Phrases[Layer]({**_TERRAIN, **_with_plurals(dict.fromkeys(_ROADS + _BRIDGES, "road")), **_MARKS_ON_A_HEX})
GROUND_WORDS = Phrases(
    {words: Ground(terrain) for words, terrain in _TERRAIN.items() if Ground(terrain).burns}
    | _with_plurals({"damaged town": Ground("town", damaged=True), "damaged forest": Ground("forest", damaged=True)})
    | _with_plurals(dict.fromkeys(_ROADS, Ground(road="intact")))
    | _with_plurals(dict.fromkeys((*_BRIDGES, "river bridge"), Ground("water", road="intact")))
)
"""The scenery that a blast can harm."""

COVER_MARKS: dict[str, Terrain] = {"/f": "forest", "/t": "town", "/s": "swamp", "/w": "water", "/r": "rubble"}
COVER_MARKS |= {f"/{terrain}": terrain for terrain in TERRAINS}
STATE_MARKS: dict[str, UnitState] = {"/d": "disabled", "/ok": "ready"}
OFF_THE_MAP = "/off"
MARKS = (*COVER_MARKS, *STATE_MARKS, OFF_THE_MAP)

_PARTS: dict[str, str] = _with_plurals(
    {part.value: part for part in USUAL_PARTS}
    | {"main battery": Part.MAIN, "secondary battery": Part.SECONDARY, "missile rack": Part.RACK, "tread": Part.TREADS}
)
_PLAYERS_PARTS: dict[str, str] = {
    "main gun": Part.MAIN,
    "secondary gun": Part.SECONDARY,
    **dict.fromkeys(("ap gun", "antipersonnel", "antipersonnel gun", "anti-personnel", "anti-personnel gun"), Part.AP),
    **dict.fromkeys(("ogre missile", "external missile"), Part.MISSILE),
    "internal missile": Part.INTERNAL,
    "tread unit": Part.TREADS,
    "arm": Part.ARM,
}
PART_WORDS = Phrases(_with_plurals(_PLAYERS_PARTS) | _PARTS)
STRENGTH_WORDS = Phrases({"sp": "sp", "squad": "squads", "squads": "squads", **PART_WORDS.meanings})
STATE_WORDS = Phrases({"dead": "destroyed", "killed": "destroyed", **{str(state): state for state in UNIT_STATES}})
POINTS_WORDS = ("points", "point", "pts", "vp")

NEAR_IN_MEANING = {
    **dict.fromkeys(("loses", "lose", "down", "gone", "fired", "took", "minus", "less", "missing"), "lost"),
    **dict.fromkeys(("remaining", "remain"), "left"),
    **dict.fromkeys(("called", "named"), "as"),
    **dict.fromkeys(("apiece", "per"), "each"),
    **dict.fromkeys(("str", "strength"), "squads"),
    **dict.fromkeys(("tank", "tanks"), "hvy"),
    "missile": "msl",
    "light": "lt",
    "mb": "main",
    "sb": "secondary",
    "disabled": "/d",
    "ready": "/ok",
}
"""Words that are outside the grammar where they stand, with the word that is offered in the place of each."""

_NICKNAMES = {
    "heavy": "hvy",
    "superheavy": "shvy",
    "super heavy": "shvy",
    "gev pc": "gevpc",
    "marine": "mar",
    "combat engineer": "ce",
    "engineer": "ce",
    "crawler": "mcrl",
    "loaded missile crawler": "mcrl",
    "empty crawler": "crl",
}
_PLAYERS_TYPES = {
    "hvy": "hvy tank",
    "msl": "msl tank",
    "lt": "lt tank",
    "shvy": "shvy tank, super heavy tank, super hvy",
    "hwz": "howie",
    "mhwz": "mobile hwz",
    "lad": "drone, artillery drone",
    "gev": "hovercraft, ground effect vehicle",
    "gevpc": "personnel carrier",
    "inf": "regular infantry, infantry squad, inf squad, squad",
    "mar": "marine squad",
    "hwt": "heavy weapon, heavy weapon team",
    "mce": "marine combat engineer",
    "mhwt": "marine heavy weapon, marine heavy weapon team, marine hwt",
    "hdrone": "hvy drone",
    "laser": "laser turret, laser emplacement",
    "mcrl": "cruise missile crawler, loaded crawler",
    "mcp": "mobile cp",
    "building": "admin building, strongpoint",
    "main": "main gun",
    "secondary": "secondary gun",
    "mk1": "pikeman, pikemen",
    "mk3": "legionnaire",
    "mk5": "huscarl",
}
"""Other words that players have for types. Unlike a type's own names, each may also be the name of a unit."""

ONE_TYPE_IN_TWO_WORDS = {
    ("lt", "gev"): "lgev",
    ("lt", "lad"): "lad",
    ("msl", "crl"): "mcrl",
    ("msl", "mcrl"): "mcrl",
    ("hvy", "hwt"): "hwt",
    ("gev", "gevpc"): "gevpc",
    ("gev", "truck"): "hovertruck",
    ("mar", "inf"): "mar",
    ("hwt", "inf"): "hwt",
    ("ce", "inf"): "ce",
    ("mar", "ce"): "mce",
    ("mar", "hwt"): "mhwt",
    ("hvy", "lad"): "hdrone",
    ("cp", "building"): "cp",
    ("laser", "building"): "laser",
}
"""Pairs of types that, side by side, are also how people write a third."""


@lru_cache(maxsize=4096)
def _own_names(code: str, name: str, kind: str) -> frozenset[str]:
    name = spelling(token.word for token in tokens_of(name))
    forms = {spelling([code]), name}
    if code.startswith("mk") and name.startswith("mark "):
        numbers = {code[2:], re.sub("(?<=[0-9])(?=[a-z])", " ", code[2:]), name[5:], name[5:].replace(" ", "")}
        forms |= {f"{mark}{gap}{number}" for mark in ("mark", "mk") for gap in (" ", "") for number in numbers}
    if kind == "ogre":
        forms |= {f"ogre {form}" for form in forms}
    return frozenset(forms)


def _names_of_types(rules: Rules) -> dict[str, str]:
    """Return each of the types' own names, with its code. A code wins over a name, and a name over a nickname."""
    names = dict(_NICKNAMES)
    for code, unit_type in rules.types.items():
        for form in _own_names(code, unit_type.name, unit_type.kind):
            names.setdefault(form, code)
    return names | {spelling([code]): code for code in rules.types}


class TypeWords(Phrases[str]):
    def __init__(self, rules: Rules) -> None:
        names = {name: code for code, names in _PLAYERS_TYPES.items() for name in names.split(", ")}
        names |= _names_of_types(rules)
        names = {name: code for name, code in names.items() if code in rules.types}  # An older game has fewer types.
        ogres = {name: code for name, code in names.items() if rules.types[code].kind == "ogre"}
        names = {form: code for name, code in ogres.items() for form in (f"ogre {name}", f"{name} ogre")} | names
        super().__init__(_with_plurals(names))
        self.plurals = self.meanings.keys() - names.keys()


@remember_recent
def type_words(rules: Rules) -> TypeWords:
    return TypeWords(rules)


@remember_recent
def _reserved_type_words(rules: Rules) -> set[str]:
    # Players call their Vulcan "Vulcan", and saved games hold that name.
    return set(_with_plurals({name: code for name, code in _names_of_types(rules).items() if name != VULCAN}))


# Fixed, and not taken from the commands, so that a new word outlaws no name that a saved game holds.
_KEYWORDS = """launch nuke fire hold adjust detonate caught skip via scrub turn roll map side unit move remove set
terrain undo redo fix note status help new open rename quit at in to by as and all of offboard needs squad squads sp
cut damaged road rail bridge"""
RESERVED = frozenset(_KEYWORDS.split()).union(UNIT_STATES, TERRAINS, _PARTS)
_LIKE_A_NUMBER = re.compile(r"[-+.]?\d[-+.\d ]*(?<! )[x×]?")


def is_reserved(rules: Rules, word: str) -> bool:
    if word in RESERVED or _LIKE_A_NUMBER.fullmatch(word):
        return True
    without_count = re.sub("^[0-9]+[x×]?", "", word)
    return without_count in _reserved_type_words(rules) or without_count in rules.types.keys() - {VULCAN}
