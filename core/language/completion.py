"""Finishing the word that is being typed."""

from collections.abc import Iterable, Iterator

from fizzle.core.language.catalogue import VERBS
from fizzle.core.language.verbs import Names
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.pieces import TERRAINS
from fizzle.core.wording import listed, quoted


def ways_to_finish(game: Game, line: str) -> str:
    """Return a hint for an unfinished line: the commands that it could start, examples, or what Tab would make it.

    Return "" if there is none to give.
    """
    word, space, rest = line.lstrip().casefold().partition(" ")
    names = [name for name, verb in VERBS.items() if name == verb.name and name.startswith(word)]
    if len(names) > 1 and not space and word not in VERBS:
        return listed(names)
    verb = VERBS.get(word)
    if verb is None and names and not space:
        verb = VERBS[names[0]]
    if verb and not rest.strip() and (word not in VERBS or verb.name not in verb.forms):
        return examples_for(game.board, verb.usage)
    completed = complete(game, line)
    return f"Tab makes it `{completed}`" if completed else ""


def complete(game: Game, line: str, panes: Iterable[str] = ()) -> str | None:
    first, space, _ = line.partition(" ")
    last = line.rpartition(" ")[2].casefold()
    if not space:
        words = [*VERBS]
    elif first.casefold() in VERBS:
        verb = VERBS[first.casefold()]
        words = [*verb.words, *(word for sort in verb.completes for word in names_for(game, sort, panes))]
    else:
        return None
    matches = [word for word in words if word.casefold().startswith(last)]
    if not last or not matches or any(word.casefold() == last for word in matches):
        return None
    return line + matches[0][len(last) :]


def names_for(game: Game, sort: Names, panes: Iterable[str]) -> Iterator[str]:
    names: dict[Names, Iterable[str]] = {
        "types": game.rules.types,
        "units": (unit.name for unit in game.units.values() if unit.alive),
        "terrain": TERRAINS,
        "sides": game.sides,
        "missiles": (game.missiles[index].name for index in game.waiting),
        "commands": VERBS,
        "panes": panes,
    }
    return map(quoted, names[sort])
