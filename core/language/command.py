"""How a command is declared. Parsing, help, completion, previews and the manual all read these declarations."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Literal, NamedTuple, TypedDict, Unpack

from fizzle.core.language.requests import Request
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.rules.draft import Draft

Offer = Literal["types", "units", "terrain", "sides", "missiles", "commands", "panes"]
"""A sort of name that Tab can complete."""

Handler = Callable[[Reader, Draft], Request | None]
"""Reads the words after a command's own, and either rules on the draft or returns a request."""


class PreviewStyle(Enum):
    """What the preview of a line says before Enter is pressed."""

    RULINGS = auto()
    """The start of the answer that the line would get."""
    PLAN = auto()
    """The forecast for the route that the line plans."""
    CHANGE_IN_ODDS = auto()
    """How the line would change the odds of a missile on a route."""


class Command(NamedTuple):
    """A command of the language: its name, how it is carried out, and what the rest of Fizzle must know about it."""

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
    previews: PreviewStyle = PreviewStyle.RULINGS
    searches: Callable[[Reader], bool] | None = None
    """Says whether the rest of a line calls for a search, which is too slow to hold up the screen."""
    replays: bool = False
    """It plays earlier lines again, which is slow in a long game."""

    @property
    def usage(self) -> str:
        """Its first two example lines, to offer when a line cannot be read."""
        return " or ".join(f"`{line}`" for line in list(self.forms)[:2])


class _Options(TypedDict, total=False):
    aliases: tuple[str, ...]
    words: tuple[str, ...]
    offers: tuple[Offer, ...]
    about_flight: bool
    minds_numbers: bool
    previews: PreviewStyle
    searches: Callable[[Reader], bool]
    replays: bool


class Group:
    """The commands under one heading of the help."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.commands: list[Command] = []

    def command(self, name: str, forms: dict[str, str], **options: Unpack[_Options]) -> Callable[[Handler], Handler]:
        """Return a decorator that declares its function as the handler of a new command in this group."""

        def declare(handler: Handler) -> Handler:
            self.commands.append(Command(name, handler, forms, **options))
            return handler

        return declare
