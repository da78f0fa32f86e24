"""Finishing the word that is being typed."""

from collections.abc import Iterable, Iterator

from fizzle.core.language.command import Offer
from fizzle.core.language.commands.catalogue import COMMANDS
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.pieces import TERRAINS
from fizzle.core.wording import listed, quoted


def ways_to_finish(game: Game, line: str) -> str:
    """Return a hint for an unfinished line: the commands that it could start, examples, or what Tab would make it.

    Return "" if there is none to give.
    """
    word, space, rest = line.lstrip().casefold().partition(" ")
    names = [name for name, command in COMMANDS.items() if name == command.name and name.startswith(word)]
    if len(names) > 1 and not space and word not in COMMANDS:
        return listed(names)
    command = COMMANDS.get(word)
    if command is None and names and not space:
        command = COMMANDS[names[0]]
    if command and not rest.strip() and (word not in COMMANDS or command.name not in command.forms):
        return examples_for(game.board, command.usage)
    completed = complete(game, line)
    return f"Tab makes it `{completed}`" if completed else ""


def complete(game: Game, line: str, panes: Iterable[str] = ()) -> str | None:
    """Return the line with its last word finished, or None if that word is whole already or unknown."""
    first, space, _ = line.partition(" ")
    last = line.rpartition(" ")[2].casefold()
    if not space:
        words = [*COMMANDS]
    elif first.casefold() in COMMANDS:
        command = COMMANDS[first.casefold()]
        words = [*command.words, *(word for offer in command.offers for word in _offered(game, offer, panes))]
    else:
        return None
    matches = [word for word in words if word.casefold().startswith(last)]
    if not last or not matches or any(word.casefold() == last for word in matches):
        return None
    return line + matches[0][len(last) :]


def _offered(game: Game, offer: Offer, panes: Iterable[str]) -> Iterator[str]:
    names: dict[Offer, Iterable[str]] = {
        "types": game.rules.types,
        "units": (unit.name for unit in game.units.values() if unit.alive),
        "terrain": TERRAINS,
        "sides": game.sides,
        "missiles": (game.missiles[index].name for index in game.waiting),
        "commands": COMMANDS,
        "panes": panes,
    }
    return map(quoted, names[offer])
