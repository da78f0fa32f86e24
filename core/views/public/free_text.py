"""The referee's own words in a post: notes, and the reasons for an `adjust`. None may name a hidden unit."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec.structs import replace

from fizzle.core.model.events.board import UnitRemoved, UnitRevealed, UnitsSet
from fizzle.core.model.events.common import Noted
from fizzle.core.model.events.flight import NumberRaised
from fizzle.core.model.record import AnyEvent, Step

_NO_REASON = "by the referee"


class Secrets:
    """Keeps the names of hidden units out of the referee's notes and reasons, for a report that the players see.

    It knows the units that are hidden at the end of `steps`, or were when they left the roster.
    """

    def __init__(self, steps: Iterable[Step]) -> None:
        hidden: set[str] = set()
        removed: set[str] = set()
        for event in (event for step in steps for event in step.events):
            match event:
                case UnitsSet(units=units):
                    hidden -= {unit.key for unit in units}
                    hidden |= {unit.key for unit in units if unit.hidden}
                case UnitRevealed(unit=name):
                    hidden.discard(name.casefold())
                case UnitRemoved(unit=name) if name.casefold() in hidden:
                    removed.add(name.casefold())
        self._names = hidden | removed

    def are_in(self, text: str) -> bool:
        """Whether the text names a hidden unit, however the name is spaced, marked up or accented."""
        words = _plain_words(text)
        return any(_plain_words(name) in words or name in text.casefold().split() for name in self._names)

    def harmless_notes(self, step: Step) -> tuple[Noted, ...]:
        return tuple(event for event in step.events if isinstance(event, Noted) and not self.are_in(event.text))

    def without_reason(self, event: AnyEvent) -> AnyEvent:
        """Return the event, with other words in place of a reason that names a hidden unit."""
        if isinstance(event, NumberRaised) and self.are_in(event.cause):
            return replace(event, cause=_NO_REASON)
        return event


def _plain_words(text: str) -> str:
    """Return the runs of letters and of digits in a text, each between spaces: `GEV #1` gives ` gev 1 `."""
    letters = (letter for letter in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(letter))
    words = re.findall(r"\d+|[^\W\d_]+", "".join(letters))
    return f" {' '.join(words)} "
