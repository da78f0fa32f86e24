"""Reading a whole line, in every way that the grammar allows.

A reader that meets words with several meanings asks `Reader.choose`, which takes the first unless it has been told
otherwise. The line is then read again for each other answer. Every doubt of one kind gets the same answer, so a long
line still has only a few readings.
"""

import re
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Dice, Fire, OfType, Roll
from fizzle.core.commands.requests import RollersTotal
from fizzle.core.errors import Malformed, Refusal, did_you_mean
from fizzle.core.language.catalogue import VERBS, signpost
from fizzle.core.language.phrases import take_count, take_counted, take_named_unit
from fizzle.core.language.reader import Reader
from fizzle.core.language.readers.dice import SHOTS, at_dice, dice_after_equals, read_line_of_dice
from fizzle.core.language.readers.shots import read_batteries
from fizzle.core.language.tokens import Kind, Token, tokens_of
from fizzle.core.language.verbs import Verb
from fizzle.core.model.events.common import Die
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import examples_for

_MOST_READINGS = 24
_A_ROLLERS_WORDS = re.compile(r"[0-9]d6|\b(roll|result|total)", re.IGNORECASE)
_LAUNCH_AND_LENGTH = re.compile(r"l[0-9]{1,2}")


class Reading(NamedTuple):
    command: Command
    words: str = ""
    """The first words of the line that are in doubt, if any are."""
    meaning: str = ""


def line_tokens(text: str) -> list[Token]:
    """Return the tokens of a line, with a first word such as `l9` as two."""
    tokens = tokens_of(text)
    if tokens and _LAUNCH_AND_LENGTH.fullmatch(tokens[0].word):
        word = tokens[0].word
        tokens[:1] = Token(Kind.WORD, text[0], "l", 0), Token(Kind.NUMBER, text[1 : len(word)], word[1:], 1, True)
    return tokens


def readings(game: Game, text: str) -> list[Reading]:
    return readings_of_tokens(game, text, line_tokens(text))


def readings_of_tokens(game: Game, text: str, tokens: list[Token]) -> list[Reading]:
    found: dict[str, Reading] = {}
    refusals = []
    to_try: deque[dict[str, int]] = deque([{}])
    for _ in range(_MOST_READINGS):
        answers = to_try.popleft()
        reader = Reader(text, tokens, game, answers)
        try:
            command = _read_line(reader)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            found.setdefault(repr(command) if reader.doubts else "", _reading(command, reader, answers))
        for doubt in reader.doubts:
            if doubt.kind not in answers:
                to_try += (answers | {doubt.kind: other} for other in range(1, len(doubt.meanings)))
                answers = answers | {doubt.kind: 0}
        if not to_try:
            break
    if not found:
        raise refusals[0]
    return list(found.values())


def _reading(command: Command, reader: Reader, answers: dict[str, int]) -> Reading:
    if not reader.doubts:
        return Reading(command)
    meanings = (doubt.meanings[min(answers.get(doubt.kind, 0), len(doubt.meanings) - 1)] for doubt in reader.doubts)
    return Reading(command, reader.doubts[0].words, "; ".join(dict.fromkeys(meanings)))


def verb_of(text: str) -> Verb | None:
    return _verb_in(line_tokens(text.strip()[:60]))


def _verb_in(tokens: list[Token]) -> Verb | None:
    words = [token.word for token in tokens[:2]]
    if not words or words == ["roll", ":"]:  # That is a dice roller's label.
        return None
    return VERBS.get(words[0])


def starts_a_line(game: Game, text: str) -> bool:
    reader = Reader(text, line_tokens(text), game)
    is_dice = at_dice(reader) or (game.attacks and reader.at_number())
    return bool(verb_of(text) or is_dice or (game.flying and _at_shooters(reader)))


def is_one_rollers_message(game: Game, lines: Sequence[str]) -> bool:
    if len(tokens_of(" ".join(lines))) < sum(len(tokens_of(line)) for line in lines):
        return False  # Joined, a comment in one line would swallow those after it.
    has_a_fragment = False
    for line in lines:
        try:
            command = readings(game, line)[0].command
        except Refusal as refusal:
            has_a_fragment |= isinstance(refusal, Malformed)
        else:
            if not isinstance(command, Dice | RollersTotal | Roll):
                return False
            has_a_fragment |= isinstance(command, RollersTotal)
    return has_a_fragment and bool(_A_ROLLERS_WORDS.search(" ".join(lines)))


def _read_line(reader: Reader) -> Command:
    verb = _verb_in(reader.tokens)
    if verb and not _is_a_shooter(reader, verb):
        reader.advance()
        reader.usage = verb.usage
        command = verb.read(reader)
    elif reader.game.flying and _at_shooters(reader):
        reader.usage = VERBS["fire"].usage
        command = _read_shooters_alone(reader)
    elif at_dice(reader) or reader.peek().kind in (Kind.NUMBER, Kind.MARK):
        reader.usage = VERBS["dice"].usage
        command = read_line_of_dice(reader)
    else:
        raise _not_a_command(reader)
    if not reader.done:
        raise reader.expected("the end of the line")
    return command


def _is_a_shooter(reader: Reader, verb: Verb) -> bool:
    """Whether the first word is meant as a unit that shoots. It can be, if a verb's short form is also its name."""
    game, word = reader.game, reader.peek().word
    if not ((word in verb.aliases or len(word) == 1) and word in game.units and game.flight.stage == "flying"):
        return False
    reader.advance()
    is_a_shooter = reader.choose("verb or shooter", 0, f"the command `{verb.name}`", f"a shot by {word}")
    reader.position = 0
    return bool(is_a_shooter)


def _at_shooters(reader: Reader) -> bool:
    if at_dice(reader) and reader.peek(1).word == ":":  # That is a dice roller's label, even if a unit has its name.
        return False
    with reader.looking_ahead():
        is_a_count = take_count(reader) is not None and (reader.at("needs") or reader.peek(-1).word == "x")
    return bool(is_a_count or reader.at("all", "needs") or reader.reach_of(take_counted) or _at_a_unit(reader))


def _at_a_unit(reader: Reader) -> bool:
    return reader.at("ogre") or bool(reader.reach_of(take_named_unit))


def _read_shooters_alone(reader: Reader) -> Command:
    """Read a line of shooters with no `fire`. If a GEV's shot is next, the 10 of `10 gev` could be its roll."""
    game, is_spaced = reader.game, reader.at_small_number()
    fire = Fire(read_batteries(reader), dice=dice_after_equals(reader, SHOTS))
    shooters = [shooter for battery in fire.batteries for shooter in battery.shooters]
    forces = [each for each in shooters if isinstance(each, OfType) and 2 <= each.number <= 12]
    waiting = [game.unit(order.gun.unit).type for order in game.flight.orders[: len(forces)] if order.gun]
    may_be_rolls = is_spaced and len(forces) == len(shooters) and waiting == [each.code for each in forces]
    meanings = "so many more shooters", "the roll for the shot that waits"
    if may_be_rolls and not fire.dice and reader.choose("count or roll", 0, *meanings):
        return Dice(tuple(Die(force.number) for force in forces))
    return fire


def _not_a_command(reader: Reader) -> Malformed:
    word, game = reader.peek(), reader.game
    problem = f"`{word.text[:40]}` is not a command."
    if sign := signpost(game, word.word):  # Unlike advice, it is shown beside any offers, which may be poor ones.
        return Malformed(f"{problem} {examples_for(game.board, sign)}")
    near = did_you_mean(word.text, {word: verb.name for word, verb in VERBS.items()})
    return Malformed(problem, advice=near or " `help` lists them.")
