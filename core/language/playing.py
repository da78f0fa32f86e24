"""Playing one clean line: finding its command, and collecting the events that it causes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count, tee
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.errors import Ambiguous, Choice, Malformed, Outdated, Refusal, did_you_mean
from fizzle.core.language.ambiguity import settle
from fizzle.core.language.command import Command
from fizzle.core.language.commands.catalogue import COMMANDS
from fizzle.core.language.phrases.dice import line_of, looks_like_dice
from fizzle.core.language.phrases.dice_notation import opens_like_a_roller
from fizzle.core.language.phrases.flight.shooters import at_shooters
from fizzle.core.language.requests import Request
from fizzle.core.language.signposts import signpost
from fizzle.core.language.tokens.cleaning import before_any_number_sign, clean, with_narrow_forms
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.record import Step
from fizzle.core.rules.draft import Draft, Roller
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.rolling import APP_ROLLS
from fizzle.core.rules.sequence import move_on

_LAUNCH_AND_LENGTH = re.compile(r"l([0-9]{1,2})")


class Played(NamedTuple):
    """What came of playing a line on a draft. Nothing has been saved or recorded yet."""

    command: Command
    step: Step
    game: Game
    request: Request | None
    gist: str
    ambiguous: str | None = None
    """The warning for a line that could have meant something else, and was played as a release played it."""
    notices: tuple[str, ...] = ()
    """Other warnings for the author of a script."""

    @property
    def changes_game(self) -> bool:
        return any(not isinstance(event, Said) for event in self.step.events)


def play(game: Game, text: str, roller: Roller, *, can_ask: bool = False) -> Played:
    """Play a line that has been through `clean`, and return its events and the new game, or refuse it.

    With `can_ask`, there is a referee to choose between the meanings of an ambiguous line, so `Ambiguous` is raised.
    Without it, the line is played as a script's would be. The step's text is the line that was really played.

    A line that is refused gets a second try with its full-width digits made plain, or in a script with a `#2` taken as
    the start of a comment.
    """
    try:
        return _play_one_meaning(game, text, roller, can_ask=can_ask)
    except (Ambiguous, Outdated):
        raise
    except Refusal:
        narrow = with_narrow_forms(text, _names_in(game))
        if narrow != text:
            # No release read full-width forms, so a script has no old meaning to keep.
            return _play_one_meaning(game, clean(narrow), roller, can_ask=True)
        cut = before_any_number_sign(text)
        if cut != text and not can_ask:
            with suppress(Refusal):
                played = _play_one_meaning(game, cut, roller, can_ask=False)
                notice = f"The line was read as `{cut}`, and the rest as a comment. Put a space after a comment's #."
                return played._replace(notices=(notice, *played.notices))
        raise


def _names_in(game: Game) -> set[str]:
    return {name.casefold() for name in (*game.units, *game.sides, *(missile.name for missile in game.missiles))}


def _play_one_meaning(game: Game, text: str, roller: Roller, *, can_ask: bool) -> Played:
    """Play the line, rewriting it for as long as some of its words are ambiguous or outdated."""
    warnings: list[str] = []
    notices: list[str] = []
    faces: Iterator[int] = (roller() for _ in count())
    for _ in range(len(text) + 1):  # Each round settles at least one word.
        faces, these_faces = tee(faces)  # A second try must be given the same dice.
        try:
            played = _play_as_written(game, text, partial(next, these_faces))
        except Ambiguous as ambiguous:
            text, warning = settle(ambiguous, partial(_try_line, game), can_ask=can_ask)
            warnings += filter(None, [warning])
        except Outdated as outdated:
            if can_ask:
                raise
            text = outdated.line
            notices.append(str(outdated))
        else:
            return played._replace(ambiguous=" ".join(warnings) or None, notices=(*notices, *played.notices))
    raise Refusal("Too much of that line could mean two things. Split it into shorter lines.")


def _try_line(game: Game, text: str) -> None:
    """Raise the refusal that the line would get, without throwing any of the game's dice."""
    with suppress(Outdated):
        _play_as_written(game, text, lambda: 1)


def _play_as_written(game: Game, text: str, roller: Roller) -> Played:
    """Play a line that has one meaning. While a missile flies, a line that names only shooters is a `fire` line."""
    reader = Reader(text, game)
    unread = reader.fork()
    try:
        command = _read_command(reader, game)
        draft = Draft(game, roller)
        word = unread.peek()
        unit = game.units.get(word.word)
        if not (unit and game.flight.stage == "flying"):
            return _carry_out(command, reader, draft)
        draft.warn(f"This is read as `{command.name}`. For {unit.name} to shoot, start with `fire`.")
        played = _carry_out(command, reader, draft)
        if word.word not in command.aliases:
            return played
        in_full = Choice(f"the command `{command.name}`", f"{command.name}{text[word.end :]}")
        raise Ambiguous(word.text, in_full, Choice(f"a shot by {unit.name}", f"fire {text}"), released=True)
    except Malformed:
        if not (game.flying and at_shooters(unread, game)):
            raise
    draft = Draft(game, roller)
    _doubt_a_count_that_could_be_a_roll(unread, draft)
    return _carry_out(COMMANDS["fire"], unread, draft)


def _doubt_a_count_that_could_be_a_roll(reader: Reader, draft: Draft) -> None:
    """Warn that the number in a line such as `10 gev` is read as a count of shooters, if shots wait for their dice.

    Raise `Ambiguous` instead if the next shot is by that type of unit, since the number may be its roll.
    """
    number, shots = reader.peek().word, queued_shots(draft.game)
    if not (reader.at_small_number() and 2 <= int(number) <= 12 and shots):
        return
    gun = shots[0].gun
    if gun and reader.text.casefold() == f"{number} {draft.game.unit(gun.unit).type}":
        raise Ambiguous(
            reader.text,
            Choice(f"{number} shooters", f"fire {reader.text}"),
            Choice(f"a roll of {number} for {gun.unit}", number),
            released=True,
        )
    draft.warn(f"The {number} is read as a count of shooters. For a roll, type `{number}` alone.")


def _carry_out(command: Command, reader: Reader, draft: Draft) -> Played:
    game, text = draft.start, reader.text
    reader.usage = command.usage
    request = command.handler(reader, draft)
    reader.end()
    number = reader.numbered()
    if command.minds_numbers and number is not None:
        raise Outdated(
            f"`#{number}` names nothing here, so it can only start a comment. "
            "To say which one, give its name. For a comment, put a space after the #.",
            text[: reader.peek().start].strip(),
        )
    if reader.comment:
        draft.warn(
            f"`{reader.comment[:40]}` is read as a comment. If it was more than that, `undo`, and leave out the #."
        )
    if draft.game is not game:
        move_on(draft)
    order = reader.order or ""
    if command is COMMANDS["dice"]:
        order = ""
    step = Step(reader.as_recorded(text), tuple(draft.events), reader.as_recorded(order), tuple(draft.unused))
    if draft.has_thrown:
        # The app's dice go into the line, so that it plays the same when it is played again.
        order = step.order or APP_ROLLS
        step = replace(step, text=line_of(order, step.dice), order=order)
    return Played(command, step, draft.game, request, draft.gist, notices=tuple(draft.notices))


def _read_command(reader: Reader, game: Game) -> Command:
    word = reader.peek()
    command = _take_command(reader, game)
    if command:
        return command
    advice = signpost(game, word.word)
    if advice:
        raise Malformed(f"`{word.text[:40]}` is not a command. {examples_for(game.board, advice)}")
    near = did_you_mean(word.text, {name: command.name for name, command in COMMANDS.items()})
    raise Malformed(f"`{word.text[:40]}` is not a command.{near or ' `help` lists them.'}")


def _take_command(reader: Reader, game: Game) -> Command | None:
    """Read the first word of a line, and return the command that it names, or None.

    A line of dice gives the `dice` command, and nothing is read.
    """
    if looks_like_dice(reader.text) or (opens_like_a_roller(reader.text) and reader.peek().word not in game.units):
        return COMMANDS["dice"]
    joined = _LAUNCH_AND_LENGTH.fullmatch(reader.peek().word)
    if joined:
        reader.split_next("l", joined[1])
    if reader.peek(1).word == "turn":
        reader.take("next", "end")
    return COMMANDS.get(reader.advance().word)


def command_of(game: Game, text: str) -> Command | None:
    """Return the command that a line starts with, without playing the line."""
    return _take_command(Reader(text, game), game)


def starts_as_a_command(game: Game, text: str) -> bool:
    """Whether the text starts as a line that could be played now."""
    if command_of(game, text):
        return True
    return bool(game.flying) and at_shooters(Reader(text, game), game)


def searches(game: Game, text: str) -> bool:
    """Whether the line calls for a search of the map, such as for the safest route."""
    reader = Reader(text.strip(), game)
    command = _take_command(reader, game)
    return bool(game.board and command and command.searches and command.searches(reader))
