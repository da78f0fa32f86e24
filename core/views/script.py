"""A game as a script that plays it again."""

from itertools import takewhile

from fizzle.core.model.events.board import TurnBegun
from fizzle.core.model.events.common import Event, Noted
from fizzle.core.model.events.flight import Declared
from fizzle.core.model.record import Record, Step
from fizzle.core.model.standard import STANDARD
from fizzle.core.rules.house_rules import rule_lines


def as_script(name: str, record: Record) -> str:
    """Return a script that plays the whole game again, including whatever was undone or fixed."""
    return _titled_script(name, [*_first_rule_lines(record), *(each.text for each in record.entries)])


def as_setup(name: str, record: Record) -> str:
    """Return a script that sets the game up again, without playing it."""
    return _titled_script(f"{name}, its set-up", setup_lines(record))


def setup_lines(record: Record) -> list[str]:
    """Return the lines that set the game up: those before the first launch or new turn.

    Notes, and lines that were undone, are left out.
    """
    steps = takewhile(lambda step: not _has_event(step, Declared, TurnBegun), record.steps)
    return [*_first_rule_lines(record), *(step.text for step in steps if not _has_event(step, Noted))]


def _has_event(step: Step, *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in step.events)


def _first_rule_lines(record: Record) -> list[str]:
    """Return the `rule` lines that turn the standard rules into those that the game began with."""
    return rule_lines(STANDARD, record.first_rules)


def _titled_script(title: str, lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in (f"# Fizzle game: {title}", *lines))
