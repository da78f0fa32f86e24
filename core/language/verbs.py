"""How a command's word is declared. Reading, help, completion and the manual all use these declarations."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from fizzle.core.commands import Command
from fizzle.core.language.reader import Reader

Names = Literal["types", "units", "terrain", "sides", "missiles", "commands", "panes"]
"""A sort of name that Tab can complete."""

Read = Callable[[Reader], Command]
"""Reads the words after a verb."""
AnyRead = TypeVar("AnyRead", bound=Read)


class Verb(NamedTuple):
    name: str
    read: Read
    forms: dict[str, str]
    aliases: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """Its own keywords, for completion and for mending a spelling."""
    completes: tuple[Names, ...] = ()

    @property
    def usage(self) -> str:
        """Its first two example lines, to show when a line cannot be read."""
        return " or ".join(f"`{line}`" for line in list(self.forms)[:2])


class Group:
    def __init__(self, title: str) -> None:
        self.title = title
        self.verbs: list[Verb] = []

    def verb(
        self,
        name: str,
        forms: dict[str, str],
        *,
        aliases: tuple[str, ...] = (),
        words: tuple[str, ...] = (),
        completes: tuple[Names, ...] = (),
    ) -> Callable[[AnyRead], AnyRead]:

        def declare(read: AnyRead) -> AnyRead:
            self.verbs.append(Verb(name, read, forms, aliases, words, completes))
            return read

        return declare

    def bare_verb(self, name: str, meaning: str, command: Command, *aliases: str) -> None:
        self.verbs.append(Verb(name, lambda _reader: command, {name: meaning}, aliases))
