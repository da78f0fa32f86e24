"""The words for types of unit.

There are two sets. The "first" words are reserved, and no unit may be named by one. The "further" words came later,
when scripts could already use them as names. So a unit's name wins over a further word, and none may become reserved.
"""

import re
from itertools import takewhile

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.phrases.vocabulary import with_plurals
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.memo import remember_and_update, remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.tables import VULCAN, Rules
from fizzle.core.wording import spoken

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
_FURTHER_NAMES = {
    "hvy": "hvy tank, hvy tk",
    "msl": "msl tank, msl tk",
    "lt": "lt tank, lt tk, lgt tank",
    "shvy": "shvy tank, super hvy, super hvy tank",
    "hwz": "howie",
    "mhwz": "mobile hwz, mob hwz",
    "lad": "drone, artillery drone",
    "gev": "hovercraft, ground effect vehicle",
    "lgev": "light hovercraft",
    "gevpc": "personnel carrier, gev carrier",
    "inf": "regular infantry, squad",
    "mar": "marine infantry, marine engineer, marine combat engineer, marine hwt, marine heavy weapons team",
    "hwt": "heavy weapon, heavy weapon team, heavy weapons infantry, hvy weapons team",
    "ce": "engineer infantry, combat engineer infantry",
    "laser": "laser turret, laser emplacement, standard laser",
    "mcrl": "cruise missile crawler, loaded crawler, msl crawler",
    "mcp": "mobile cp",
    "building": "admin building, strongpoint",
    "main": "main gun",
    "secondary": "secondary gun",
    "mk1": "pikeman, pikemen",
    "mk3": "legionnaire",
    "mk5": "huscarl",
    "doppelsoldner": "doppelsoeldner",
}
_MOST_WORDS = 5


def _spellings(rules: Rules, nicknames: dict[str, str] = _NICKNAMES) -> dict[str, str]:
    """Return each way to write a type's name, with the type's code."""
    names = dict(nicknames)
    for code, unit_type in rules.types.items():
        name = " ".join(unit_type.name.casefold().split())
        forms = {name, spoken(name)}
        if code.startswith("mk") and name.startswith("mark "):
            forms |= {f"{mark} {number}" for mark in ("mark", "mk") for number in (code[2:], name[5:])}
        if unit_type.kind == "ogre":
            forms |= {f"ogre {form}" for form in (code, *forms)}
        for form in forms:
            names.setdefault(form, code)
    return names | {code: code for code in rules.types}


def _is_later(rules: Rules, code: str) -> bool:
    return code == VULCAN and code in rules.ogres


def _first_words(rules: Rules, spellings: dict[str, str]) -> dict[str, str]:
    return with_plurals({form: code for form, code in spellings.items() if not _is_later(rules, code)})


@remember_recent
def first_type_words(rules: Rules) -> Phrases[str]:
    return Phrases(_first_words(rules, _spellings(rules)))


def _with_added_words(old: Rules, words: set[str], new: Rules) -> set[str] | None:
    """Return `words`, the reserved type words of the `old` rules, with those of the types that `new` adds.

    Return None if the whole set must be worked out afresh.
    """
    added = new.added_since(old)
    if added is None or VULCAN in added.types:
        return None
    spellings = _spellings(added, {})
    # The Vulcan's words are not reserved, so a type that shares one needs the whole table to settle it.
    vulcans = _spellings(new.only_types({VULCAN}), {})
    if any(vulcans.get(form) == VULCAN for form in spellings):
        return None
    return words | set(_first_words(added, spellings))


@remember_and_update(_with_added_words)
def reserved_type_words(rules: Rules) -> set[str]:
    return set(first_type_words(rules).meanings)


@remember_recent
def _further_type_words(rules: Rules) -> dict[str, str]:
    """Return the spellings of the types, including unreserved ones such as `hovercraft`, with their codes.

    They are kept without spaces, hyphens or dots, so that `Mk. III` and `super-heavy` need no entries of their own.
    """
    names = {name: code for code, names in _FURTHER_NAMES.items() for name in names.split(", ")}
    # A house rule's `gun2` must not swallow the count of `gun 2 hvy`.
    names |= {form: code for form, code in _spellings(rules).items() if code[:2] == "mk" or not code[-1].isdigit()}
    for name, code in list(names.items()):
        if rules.types[code].kind == "ogre":
            names |= dict.fromkeys((f"ogre {name}", f"{name} ogre"), code)
    plain_plurals = {f"{name}s": code for name, code in names.items()}  # Release 1.0 took `heavys`.
    return {_squeezed(name): code for name, code in (plain_plurals | with_plurals(names)).items()}


def _squeezed(words: str) -> str:
    return re.sub(r"[-. ]", "", words)


def match_type(reader: Reader, game: Game) -> tuple[str | None, int]:
    """Return the code of the type that comes next and its length in words, without moving the reader."""
    code, length = reader.match(first_type_words(game.rules))
    words = (reader.peek(ahead).word for ahead in range(_MOST_WORDS))
    free = [_squeezed(word) for word in takewhile(lambda word: word and word not in game.units, words)]
    for count in range(len(free), length, -1):
        further = _further_type_words(game.rules).get("".join(free[:count]))
        if further:
            return further, count
    return code, length


def starts_a_type(word: str, rules: Rules) -> bool:
    return word in first_type_words(rules).first_words or _squeezed(word) in _further_type_words(rules)


def unknown_type(reader: Reader, game: Game, what: str) -> Refusal:
    """Return the refusal for a word that is no type, with the nearest type or name as a hint."""
    known = {unit.name: unit.key for unit in game.units.values()} | _spellings(game.rules)
    if game.flying and {"early", "earliest"} & {reader.peek(ahead).word for ahead in range(3)}:
        return reader.expected(what, " `fire early` moves every shot to the first hex that it can reach.")
    if reader.done:
        return reader.expected(what)
    return reader.expected(what, did_you_mean(reader.peek().text, known) or " `help types` lists the types.")
