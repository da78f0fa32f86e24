"""How a command is declared. Parsing, help, completion and the manual all read these declarations."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from fizzle.core.language.requests import Fix as Fix
from fizzle.core.language.requests import Request as Request
from fizzle.core.language.requests import Resume as Resume
from fizzle.core.language.requests import Rewind as Rewind
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.rules.draft import Draft

Offer = Literal["types", "units", "terrain", "sides", "missiles", "commands", "panes"]


Handler = Callable[[Reader, Draft], Request | None]
"""Reads the words after the command's own. It rules on the draft, or returns what lies beyond one game state."""


class Command(NamedTuple):
    name: str
    handler: Handler
    forms: dict[str, str]
    """Example lines, and what each does."""
    aliases: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """Its own keywords, for completion."""
    offers: tuple[Offer, ...] = ()
    about_flight: bool = False
    """It acts on whichever missile is flying or in question, without naming it."""
    minds_numbers: bool = False
    """A `#2` after it may be meant to say which one, so it is not passed over as a comment."""

    @property
    def usage(self) -> str:
        return " or ".join(f"`{line}`" for line in list(self.forms)[:2])


class Group:
    """The commands under one heading of the help."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.commands: list[Command] = []

    def command(
        self,
        name: str,
        forms: dict[str, str],
        *,
        aliases: tuple[str, ...] = (),
        words: tuple[str, ...] = (),
        offers: tuple[Offer, ...] = (),
        about_flight: bool = False,
        minds_numbers: bool = False,
    ) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.commands.append(Command(name, handler, forms, aliases, words, offers, about_flight, minds_numbers))
            return handler

        return declare
