"""A game as a script that plays it again."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from fizzle.core.commands.requests import Fix, Resume
from fizzle.core.corrections.auto_rolls import split_off_app_dice
from fizzle.core.corrections.late_news import is_late_news
from fizzle.core.corrections.stored_lines import command_of
from fizzle.core.errors import Refusal
from fizzle.core.language.printer import write
from fizzle.core.model.events.common import Noted, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.standard import STANDARD
from fizzle.core.playing import command_in
from fizzle.core.referee import rule_on
from fizzle.core.rules.board.hiding import ever_hidden
from fizzle.core.rules.draft import no_dice
from fizzle.core.rules.house_rules import rule_commands
from fizzle.core.views.snapshot import snapshot


def as_script(name: str, record: Record) -> str:
    """Return a script that plays the whole game again, including whatever was undone or fixed.

    A `fix` that an earlier release made may now come out otherwise. The script then has only the lines that stand.
    """
    lines = [*_first_rule_lines(record), *_every_line(record)]
    if any(entry.action == "fix" for entry in record.entries) and not _plays_as(lines, record):
        lines = [*_first_rule_lines(record), *_lines_of(record, record.steps)]
    return _titled_script(name, record, lines)


def as_setup(name: str, record: Record) -> str:
    return _titled_script(f"{name}, its set-up", record, setup_lines(record))


def setup_lines(record: Record) -> list[str]:
    """Return the lines that set the game up: those before the first launch or new turn.

    Notes, and lines that were undone, are left out.
    """
    steps = takewhile(lambda step: not step.moves_on, record.steps)
    without_notes = (step for step in steps if not any(isinstance(event, Noted) for event in step.events))
    return [*_first_rule_lines(record), *_lines_of(record, without_notes)]


def _first_rule_lines(record: Record) -> list[str]:
    return [write(Game(), command) for command in rule_commands(STANDARD, record.first_rules)]


def _line_of(game: Game, step: Step) -> str:
    command = command_of(game, step, settles_units=True)
    return write(game, command) if command else step.text


def _lines_of(record: Record, steps: Iterable[Step]) -> Iterator[str]:
    game = Game(record.first_rules)
    for step in steps:
        yield _line_of(game, step)
        game = fold(game, step.events)


def _every_line(record: Record) -> Iterator[str]:
    so_far = Record(rules=record.first_rules)
    for entry in record.entries:
        words, _ = split_off_app_dice(entry.text) if entry.command else (entry.text, [])
        yield _restated(so_far.game, entry, words) + entry.text.removeprefix(words)
        so_far.add(entry)


def _restated(game: Game, entry: Entry, words: str) -> str:
    if entry.action in ("undo", "redo"):
        return entry.action
    if entry.action == "resume":
        return write(game, Resume(drops="drop" in words.casefold()))
    if entry.action == "fix" and not is_late_news(entry) and not isinstance(command_in(game, words), Fix):
        fixed = [roll for step in entry.steps for roll in step.rolls if roll.was]
        return write(game, Fix(fixed[0].number, fixed[0].die))
    if entry.action == "play" and words == entry.steps[0].text:
        return _line_of(game, entry.steps[0])
    return words


def _plays_as(lines: list[str], record: Record) -> bool:
    again = Record()
    try:
        for line in lines:
            answer = rule_on(again, line, no_dice)
            for entry in answer.entries if answer else ():
                again.add(entry)
    except Refusal:
        return False
    return snapshot(again.game) == snapshot(record.game) and len(again.steps) == len(record.steps)


def _titled_script(title: str, record: Record, lines: list[str]) -> str:
    heading = [f"# Fizzle game: {title}"]
    if ever_hidden(record):
        heading.append("# It holds everything, hidden units included, so keep it from the players.")
    return "".join(f"{line}\n" for line in (*heading, *lines))
