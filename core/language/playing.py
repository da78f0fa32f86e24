"""From one clean line to the events that it causes."""

from typing import NamedTuple

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.catalogue import COMMANDS
from fizzle.core.language.command import Command, Request
from fizzle.core.language.dice import looks_like_dice
from fizzle.core.language.vocabulary import type_words
from fizzle.core.language.words import Reader
from fizzle.core.model.events import Rolled, Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.rules.draft import Die, Draft, Roller
from fizzle.core.rules.rolling import APP_ROLLED
from fizzle.core.rules.sequence import move_on


class Played(NamedTuple):
    command: Command
    step: Step
    game: Game
    unused: list[int]
    request: Request | None

    @property
    def changes_game(self) -> bool:
        return any(not isinstance(event, Said) or event.tone == "note" for event in self.step.events)


def play(game: Game, text: str, roller: Roller) -> Played:
    reader = Reader(text)
    command = COMMANDS["dice"] if looks_like_dice(text) else _read_command(reader, game)
    reader.usage = command.usage
    draft = Draft(game, roller)
    request = command.handler(reader, draft)
    reader.end()
    if draft.game is not game:
        move_on(draft)
    if thrown := [Die(each.total, each.faces) for each in draft.events if isinstance(each, Rolled) and each.by_app]:
        text = text if "=" in text else f"{APP_ROLLED} {' '.join(map(str, thrown))}"
    return Played(command, Step(text, tuple(draft.events)), draft.game, draft.unused, request)


def _read_command(reader: Reader, game: Game) -> Command:
    word = reader.advance()
    if command := COMMANDS.get(word.word):
        return command
    if word.word in game.units or word.word in type_words(game.rules).meanings:
        near = f" To shoot with it, type `fire {word.text}`."
    else:
        near = did_you_mean(word.text, COMMANDS) or " `help` lists them."
    raise Refusal(f"`{word.text[:40]}` is not a command.{near}")
