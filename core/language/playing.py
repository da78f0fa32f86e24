"""From one clean line to the events that it causes."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.errors import Ambiguous, Malformed, did_you_mean
from fizzle.core.language.command import Command, Request
from fizzle.core.language.commands.catalogue import COMMANDS
from fizzle.core.language.phrases.dice import line_of, looks_like_dice
from fizzle.core.language.phrases.shooters import at_shooters
from fizzle.core.language.signposts import signpost
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.events import Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.rules.draft import Draft, Roller
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.rolling import APP_ROLLS
from fizzle.core.rules.sequence import move_on

_LAUNCH_AND_LENGTH = re.compile(r"l([0-9]{1,2})")


class Played(NamedTuple):
    command: Command
    step: Step
    game: Game
    request: Request | None
    gist: str

    @property
    def changes_game(self) -> bool:
        return any(not isinstance(event, Said) for event in self.step.events)


def play(game: Game, text: str, roller: Roller) -> Played:
    reader = Reader(text, game)
    unread = reader.fork()
    try:
        command = COMMANDS["dice"] if looks_like_dice(text) else _read_command(reader, game)
        draft = Draft(game, roller)
        if game.flight.stage == "flying" and (unit := game.units.get(unread.peek().word)):
            draft.warn(f"This is read as `{command.name}`. For {unit.name} to shoot, start with `fire`.")
        return _carry_out(command, reader, draft)
    except Malformed:
        if not (game.flying and at_shooters(unread, game)):
            raise
    draft = Draft(game, roller)
    first = unread.peek().word
    if unread.digits() in (1, 2) and 2 <= int(first) <= 12 and queued_shots(game):
        draft.warn(f"The {first} is read as a count of shooters. For a roll, type `{first}` alone.")
    return _carry_out(COMMANDS["fire"], unread, draft)


def _carry_out(command: Command, reader: Reader, draft: Draft) -> Played:
    game, text = draft.start, reader.text
    reader.usage = command.usage
    request = command.handler(reader, draft)
    reader.end()
    if command.minds_numbers and (number := reader.numbered()) is not None:
        raise Ambiguous(f"#{number}", "To say which one, give its name", "For a comment, put a space after the #")
    if draft.game is not game:
        move_on(draft)
    order = "" if command.name == "dice" else reader.order or ""
    step = Step(reader.as_recorded(text), tuple(draft.events), reader.as_recorded(order), tuple(draft.unused))
    if not step.order and any(roll.by_app for roll in step.rolls):
        # The app's dice go into the line, so that it plays the same when it is played again.
        step = replace(step, text=line_of(APP_ROLLS, step.dice), order=APP_ROLLS)
    return Played(command, step, draft.game, request, draft.gist)


def _read_command(reader: Reader, game: Game) -> Command:
    if joined := _LAUNCH_AND_LENGTH.fullmatch(reader.peek().word):
        reader.split_next("l", joined[1])
    word = reader.advance()
    if command := COMMANDS.get(word.word):
        return command
    if advice := signpost(game, word.word):
        raise Malformed(f"`{word.text[:40]}` is not a command. {advice}")
    near = did_you_mean(word.text, {name: command.name for name, command in COMMANDS.items()})
    raise Malformed(f"`{word.text[:40]}` is not a command.{near or ' `help` lists them.'}")


def starts_as_a_command(game: Game, text: str) -> bool:
    reader = Reader(text, game)
    word = reader.peek().word
    if looks_like_dice(text) or word in COMMANDS or _LAUNCH_AND_LENGTH.fullmatch(word):
        return True
    return bool(game.flying) and at_shooters(reader, game)


def searches(game: Game, text: str) -> bool:
    """Whether the line may ask for a route to be found."""
    return "safest" in text.casefold() and game.board is not None
