"""From one clean line to the events that it causes."""

from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.errors import Ambiguous, Malformed, did_you_mean
from fizzle.core.language.catalogue import COMMANDS
from fizzle.core.language.command import Command, Request
from fizzle.core.language.dice import line_of, looks_like_dice
from fizzle.core.language.reader import Reader
from fizzle.core.language.type_names import starts_a_type
from fizzle.core.model.events import Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.rules.draft import Draft, Roller
from fizzle.core.rules.rolling import APP_ROLLS
from fizzle.core.rules.sequence import move_on


class Played(NamedTuple):
    command: Command
    step: Step
    game: Game
    request: Request | None

    @property
    def changes_game(self) -> bool:
        return any(not isinstance(event, Said) for event in self.step.events)


def play(game: Game, text: str, roller: Roller) -> Played:
    reader = Reader(text, game)
    command = COMMANDS["dice"] if looks_like_dice(text) else _read_command(reader, game)
    reader.usage = command.usage
    draft = Draft(game, roller)
    request = command.handler(reader, draft)
    reader.end()
    if command.minds_numbers and (number := reader.numbered()) is not None:
        raise Ambiguous(f"#{number}", "To say which one, give its name", "For a comment, put a space after the #")
    if draft.game is not game:
        move_on(draft)
    step = Step(text, tuple(draft.events), "" if command.name == "dice" else reader.order or "", tuple(draft.unused))
    if not step.order and any(roll.by_app for roll in step.rolls):
        # The app's dice go into the line, so that it plays the same when it is played again.
        step = replace(step, text=line_of(APP_ROLLS, step.dice), order=APP_ROLLS)
    return Played(command, step, draft.game, request)


def _read_command(reader: Reader, game: Game) -> Command:
    word = reader.advance()
    if command := COMMANDS.get(word.word):
        return command
    near = did_you_mean(word.text, {name: command.name for name, command in COMMANDS.items()})
    if game.flying and (word.word in game.units or starts_a_type(word.word, game.rules)):
        near = " Shots start with `fire`."
    raise Malformed(f"`{word.text[:40]}` is not a command.{near or ' `help` lists them.'}")


def starts_as_a_command(game: Game, text: str) -> bool:
    return looks_like_dice(text) or Reader(text, game).peek().word in COMMANDS
