"""A game as a script that plays it again."""

from itertools import takewhile

from fizzle.core.model.board_events import TurnBegun
from fizzle.core.model.events import Event, Noted
from fizzle.core.model.flight_events import Declared
from fizzle.core.model.record import Record, Step
from fizzle.core.model.standard import STANDARD
from fizzle.core.rules.house_rules import rule_lines


def as_script(name: str, record: Record) -> str:
    """Every line of the record, so that what was undone or fixed is there again too."""
    return _script(name, [*_first_rules(record), *(each.text for each in record.entries)])


def as_setup(name: str, record: Record) -> str:
    return _script(f"{name}, its set-up", setup_lines(record))


def setup_lines(record: Record) -> list[str]:
    """The lines that stand from before the first launch or turn, less the notes."""
    steps = takewhile(lambda step: not _holds(step, Declared, TurnBegun), record.steps)
    return [*_first_rules(record), *(step.text for step in steps if not _holds(step, Noted))]


def _holds(step: Step, *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in step.events)


def _first_rules(record: Record) -> list[str]:
    return rule_lines(STANDARD, record.first_rules)


def _script(title: str, lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in (f"# Fizzle game: {title}", *lines))
