"""From one clean line to the events that it causes."""

from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.catalogue import COMMANDS
from fizzle.core.language.command import Command, Request
from fizzle.core.language.dice import line_of, looks_like_dice
from fizzle.core.language.vocabulary import type_words
from fizzle.core.language.words import Reader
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
    reader = Reader(text)
    command = COMMANDS["dice"] if looks_like_dice(text) else _read_command(reader, game)
    reader.usage = command.usage
    draft = Draft(game, roller)
    request = command.handler(reader, draft)
    reader.end()
    if draft.game is not game:
        move_on(draft)
    step = Step(text, tuple(draft.events), "" if command.name == "dice" else reader.order, tuple(draft.unused))
    if not step.order and any(roll.by_app for roll in step.rolls):
        # The app's dice go into the line, so that it plays the same when it is played again.
        step = replace(step, text=line_of(APP_ROLLS, step.dice), order=APP_ROLLS)
    return Played(command, step, draft.game, request)


def _read_command(reader: Reader, game: Game) -> Command:
    word = reader.advance()
    if command := COMMANDS.get(word.word):
        return command
    if word.word in game.units or word.word in type_words(game.rules).meanings:
        near = f" To shoot with it, type `fire {word.text}`."
    else:
        near = did_you_mean(word.text, COMMANDS) or " `help` lists them."
    raise Refusal(f"`{word.text[:40]}` is not a command.{near}")


def starts_as_a_command(text: str) -> bool:
    return looks_like_dice(text) or Reader(text).peek().word in COMMANDS
