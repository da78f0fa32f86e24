"""Late news: a line about the table that comes after a blast was ruled, and corrects what the blast found.

The line is played in the game as it stood just before the blast. The blast and all that followed are then played again,
as after a `fix`, so every die goes to the target that it was thrown for. Those dice are given at once, even out of
their turn, which leaves only new dice to be asked for. The shots came earlier, and are not ruled again.

In the app, a shooter that is seen while the missile is still under fire gets its shot in the same way, even if the
missile has flown past it.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.commands import table
from fizzle.core.commands.missiles import Detonate, OfType, with_dice
from fizzle.core.corrections.replaying import left_out, play_again
from fizzle.core.corrections.resume import with_news_resumed
from fizzle.core.corrections.stored_lines import command_of
from fizzle.core.errors import Refusal
from fizzle.core.language.printer import write
from fizzle.core.language.reading import verb_of
from fizzle.core.model.events.blast import AttacksSet
from fizzle.core.model.events.board import UnitsSeen
from fizzle.core.model.events.common import Said, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import LeftOut
from fizzle.core.playing import Ambiguous, Choice, Line, Played, Unclear, as_text, command_in, play
from fizzle.core.rules.board.guess import guessed_units
from fizzle.core.rules.draft import no_dice
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.naming import the_unit
from fizzle.core.rules.pending import pending
from fizzle.core.rules.rolling import rolls_waiting
from fizzle.core.views.changes import what_changed
from fizzle.core.wording import counted, listed

_EVEN_AFTER_THE_LAST_DIE = ("see", "gone")
ABOUT_THE_TABLE = (*_EVEN_AFTER_THE_LAST_DIE, "move", "unit", "set", "ready", "remove", "side", "terrain")


class Moment(NamedTuple):
    """The point just before a blast took effect, or before the first shot at a missile."""

    position: int
    """The index in the record of the step in which it did."""
    game: Game
    detonating: Step | None
    """If that step also began the detonation, this is that part of it, after which no shot can be queued."""


def moment_for(record: Record, line: Line) -> Moment | None:
    """Return the earlier point at which a line is to be played if it is late news, or None if it is played now."""
    now, blast = record.game, record.game.detonation
    if now.flight.is_checked and now.flight.is_under_fire and now.missile.route:
        return _before_a_shot_that_was_passed(record, line)
    if not (blast and blast.effects == "applied" and (now.attacks or (now.board and blast.hex))):
        return None
    verb = verb_of(as_text(now, line))
    if not (verb and verb.name in (ABOUT_THE_TABLE if now.attacks else _EVEN_AFTER_THE_LAST_DIE)):
        return None
    index = _step_of_the_blast(record)
    if index is None:
        return None
    game, step = record.game_before(index), record.steps[index]
    moment = Moment(index, game, None)
    command = command_of(game, step)
    if isinstance(command, Detonate):
        detonating = play_again(game, with_dice(command, ()))
        moment = Moment(index, detonating.game, detonating.step)
    if command_in(now, line) and not command_in(moment.game, line):
        return None  # It is about a unit that `caught` added since.
    return moment


def _before_a_shot_that_was_passed(record: Record, line: Line) -> Moment | None:
    """Return the point before the flying missile's first roll, if the line sees a unit that it has flown past."""
    now = record.game
    if not isinstance(command_in(now, line), table.See):
        return None
    position = min(index for index, _ in islice(record.rolls_backwards(), len(now.flight.rolled)))
    game = record.game_before(position)
    with suppress(Refusal):
        known = {shot.gun for shot in queued_shots(game)} | {each.shot.gun for each in now.flight.rolled}
        shots = queued_shots(play(game, line, no_dice).game)
        if any(shot.gun not in known and shot.place < now.flight.passed for shot in shots):
            return Moment(position, game, None)
    return None


def _step_of_the_blast(record: Record) -> int | None:
    """Return the index of the step that first queued the latest blast's attacks, unless play has gone on since."""
    found = None
    for index in reversed(range(len(record.steps))):
        step = record.steps[index]
        if any(isinstance(event, AttacksSet) for event in step.events):
            found = index
        if any(roll.kind != "damage" for roll in step.rolls):
            return found  # It is the roll that set this blast off, or else one for a later missile.
        if step.moves_on and not pending(record.game_before(index)):
            return None  # A missile that was launched sooner only waited its turn.
    return None


def entry_for_news(record: Record, moment: Moment, line: Line) -> Entry:
    news = play(moment.game, line, no_dice)
    _ask_if_another(moment.game, news)
    blast = None if record.game.flight.is_under_fire else record.game.detonation
    missile = blast.missile if blast else record.game.missile.name
    later = [*_later_lines(record, moment), *dice_once_thrown(record, moment.position, missile)]
    steps = (moment.detonating, news.step) if moment.detonating else (news.step,)
    said = Said(
        f"{missile}'s {'blast' if blast else 'flight'} is ruled again, with the dice that were thrown.", "notable"
    )
    forgotten = 0 if record.awaits_resume else len(record.set_aside)
    set_aside = tuple(replace(each, follows_news=True) for each in later)
    entry = Entry("fix", steps, news.step.text, (said,), len(record.steps) - moment.position, set_aside, forgotten)
    entry = with_news_resumed(record, entry)
    return replace(entry, said=(*entry.said, *_account(record.game, record.after(entry).game)))


def _later_lines(record: Record, moment: Moment) -> Iterator[LeftOut]:
    game = record.game_before(moment.position)
    for index, step in enumerate(record.steps[moment.position :]):
        if index == 0 and moment.detonating:
            yield LeftOut("", throws=step.throws)
        else:
            yield left_out(game, step)
        game = fold(game, step.events)


def dice_once_thrown(record: Record, position: int, missile: str) -> Iterator[LeftOut]:
    """Yield the dice for a blast that late news made needless, in case ruling it again from `position` wants them."""
    known = Counter(throw.purpose for step in record.steps[position:] for throw in step.throws)
    known += Counter(throw.purpose for line in record.set_aside for throw in line.throws)
    standing = set(map(id, record.standing_backwards()))
    for entry, replaced in reversed(record.corrections):
        if id(entry) in standing and is_late_news(entry):
            met: Counter[object] = Counter()
            for throw in (throw for step in replaced for throw in step.throws if throw.purpose.missile == missile):
                met[throw.purpose] += 1
                if throw.purpose.kind == "damage" and met[throw.purpose] > known[throw.purpose]:
                    known[throw.purpose] += 1
                    yield LeftOut("", throws=(throw,))


def is_late_news(entry: Entry) -> bool:
    verb = verb_of(entry.text)
    return entry.action == "fix" and bool(verb and verb.name in ABOUT_THE_TABLE)


def _account(before: Game, after: Game) -> list[Said]:
    said = [Said(change, "chore") for change in what_changed(before, after)]
    if after.attacks or queued_shots(after):
        said.append(Said(f"{counted(rolls_waiting(after), 'die' if after.attacks else 'shot')} to throw.", "hint"))
    return said or [Said("Nothing else changes.")]


def _ask_if_another(game: Game, news: Played) -> None:
    """Raise `Ambiguous` if `see` takes a unit from a hex where the referee has just agreed that it stood.

    "You missed my tank" and "my tank is in the next hex" are the same line, and Fizzle cannot tell them apart.
    """
    if not (isinstance(news.command, table.See) and game.unchecked):
        return
    said = news.command.sightings
    agreed = [unit for unit in guessed_units(game) if not any(each.who == unit.name for each in said)]
    moved = [unit for unit in agreed if news.game.units[unit.key].hex != unit.hex]
    if not moved:
        return
    as_agreed = UnitsSeen(tuple(unit.name for unit in agreed if not any(unit.hex == each.hex for each in said)))
    another = play_again(as_agreed.apply(game), news.command)
    which = listed(the_unit(game, unit) for unit in moved)
    meanings = {"another one": _by_name(game, another), f"{which}, in the wrong hex": _by_name(game, news)}
    choices = [Choice(command, write(game, command), meaning) for meaning, command in meanings.items()]
    if choices[0].line == choices[1].line:  # A name cannot say that a counter has other squads too.
        raise Unclear(f"If that is {which}, say first that it is `gone`.", choices[:1])
    raise Ambiguous(f"`{news.step.text}` could mean two things.", choices)


def _by_name(game: Game, played: Played) -> table.See:
    """Return a `see` line that leaves no doubt which units of the roster it takes: those that it took when played."""
    names = [name for event in played.step.events if isinstance(event, UnitsSeen) for name in event.units]
    sightings = []
    for unit in map(played.game.unit, names):
        assert unit.hex
        was, squads = game.units.get(unit.key), unit.strength.get("squads")
        state = unit.state if unit.state != (was.state if was else "ready") else None
        if was and squads == was.strength.get("squads"):
            sightings.append(table.Sighting(unit.name, unit.hex, None, state))
        else:
            sightings.append(
                table.Sighting(OfType(unit.type, squads or 1, off_the_map=True), unit.hex, unit.side, state)
            )
    return table.See(tuple(sightings))
