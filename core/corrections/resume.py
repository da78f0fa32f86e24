"""`resume`: playing the lines that a `fix` set aside, so that nobody types or throws them again.

`fix` changes one die, and replays the later lines in order. It stops at the first that no longer means what it did: if
a hit becomes a miss, the die that was thrown for the hit must not go to the next shot. That line and the later ones
are set aside. Each keeps its premise (what it took for granted), and each of its dice keeps its purpose (the roll that
it was thrown for).

`resume` works through those lines from the front. A command waits until the game reaches the point at which it was
typed. Then it is played if its premise still holds, and dropped if not. A die goes only to a roll with its purpose,
from whichever line, and is withdrawn once no such roll can arise. If missiles or units are now numbered differently,
the remaining lines are renamed to match.

When the game waits for something that no line supplies, `resume` stops. The referee settles that, and resumes again.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Dice, Handful, Hits, Roll, with_dice
from fizzle.core.commands.requests import Resume
from fizzle.core.corrections.later_rules import rule_steps, without_rules
from fizzle.core.corrections.mending import game_before_mending, latest_mending
from fizzle.core.corrections.premises import has_nothing_to_skip, is_the_moment, is_yet_to_come
from fizzle.core.corrections.purposes import damage_purposes, may_still_arise, purposes_next, renamed
from fizzle.core.corrections.replaying import in_two_lines, play_again, replayed, with_marks
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Die, Purpose, Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import LeftOut, Premise, Throw
from fizzle.core.playing import Played
from fizzle.core.rules.flight.launching import MISSILE_NUMBER
from fizzle.core.rules.pending import not_now
from fizzle.core.views.changes import extent, what_changed
from fizzle.core.wording import counted, listed, spaced

_THE_APPS_OWN = ("check", "confirm")
"""Lines that the referee never typed, and so need not hear of if they are dropped."""


def resumed(record: Record, resume: Resume, text: str, *, in_app: bool) -> Entry | Said:
    """Replay the lines that a fix set aside, and return the record's entry for that.

    If a new roll or answer is needed first, return a message instead.
    """
    before = record.set_aside
    if not before:
        raise Refusal("No line is set aside. `resume` follows a `fix` that left some out.")
    if resume.drops:
        dropped = Said(f"Dropped for good: {extent(without_rules(before))}.")
        return Entry("resume", tuple(rule_steps(record.game, before)), text, (dropped,), takes_up=len(before))
    playing = _Resumption(record.game, record.set_aside)
    if not playing.go_on():
        return Said(str(not_now(record.game, "The later lines must wait")), "notable")
    while playing.go_on():
        pass
    left = playing.lines_left()
    unchanged = _shared_at_end(left, before)
    changed = tuple(left[: len(left) - unchanged])
    said = list(playing.account())
    if left and not in_app:
        said.append(Said(f"Still set aside: {extent(left)}. Settle what is new, and `resume` goes on.", "hint"))
    if in_app and not left and latest_mending(record):
        changes = what_changed(game_before_mending(record), playing.game)
        said += [Said(change, "chore") for change in changes]
    return Entry("resume", tuple(playing.steps), text, tuple(said), 0, changed, len(before) - unchanged)


def with_news_resumed(record: Record, entry: Entry) -> Entry:
    if not any(lines and lines[0].follows_news for lines in (entry.sets_aside, record.set_aside)):
        return entry
    after = record.after(entry)
    lines = list(takewhile(lambda line: line.follows_news, after.set_aside))
    playing = _Resumption(after.game, lines, out_of_turn=True)
    if not (after.awaits_resume and playing.go_on()):
        return entry
    while playing.go_on():
        pass
    left = tuple(replace(line, follows_news=True) for line in playing.lines_left())
    return replace(
        entry,
        steps=(*entry.steps, *playing.steps),
        command=entry.text,
        said=(*entry.said, *playing.losses()),
        sets_aside=left + after.set_aside[len(lines) :],
        takes_up=len(record.set_aside),
    )


def _shared_at_end(first: Sequence[LeftOut], second: Sequence[LeftOut]) -> int:
    count = 0
    for one, other in zip(reversed(first), reversed(second), strict=False):
        if one != other:
            break
        count += 1
    return count


def can_resume(record: Record) -> bool:
    playing = _Resumption(record.game, record.set_aside)
    while not playing.steps and playing.go_on():
        pass
    return bool(playing.steps) or playing.is_finished


class _Resumption:
    """One run of `resume`: the lines still to play, and the game and steps that it has made so far."""

    def __init__(self, game: Game, lines: Sequence[LeftOut], *, out_of_turn: bool = False) -> None:
        self.game = game
        self._out_of_turn = out_of_turn
        """Whether a damage die is given at once, even if handfuls before its own have none."""
        self.steps: list[Step] = []
        self._lines = deque(lines)
        self._names: dict[str, str] = {}
        self._withdrawn: list[Throw] = []
        self._dropped: list[str] = []
        self._renamed_units: list[str] = []

    @property
    def is_finished(self) -> bool:
        return not self._lines

    def lines_left(self) -> list[LeftOut]:
        return [renamed(line, self._names) for line in self._lines if line.order or line.throws]

    def go_on(self) -> bool:
        """Play or discard the next line or die. Return False if none is left, or the referee must act first."""
        if not self._lines:
            return False
        line = self._lines[0]
        if not (line.order or line.throws):
            self._lines.popleft()
            return True
        if line.order:
            return self._play_order(line) or self._give_a_die()
        return self._play_dice(line) or self._give_a_die()

    def _play_order(self, line: LeftOut) -> bool:
        """Play, drop or split the first set-aside line, a command, and return True. Return False if it must wait.

        If it adds units under new numbers, they are renamed in the later lines.
        """
        premise = renamed(line, self._names).premise
        if is_yet_to_come(premise, self.game):
            return False
        if line.declares:
            halves = in_two_lines(self.game, line)
            if halves:
                launch, shots = halves
                self._lines[0] = shots
                self._lines.appendleft(launch)
                return True
        before = self.game
        has_gone_on = self._play_or_drop(line, premise)
        names = new_names(premise, before, self.game)
        if names:
            self._lines = deque(with_new_names(each, names) for each in self._lines)
            self._renamed_units += (f"{was.removeprefix('former-')} is now {now}" for was, now in names.items())
        return has_gone_on

    def _play_or_drop(self, line: LeftOut, premise: Premise) -> bool:
        """Play a set-aside command, or drop it if it no longer fits. Return False if it should wait for a roll."""
        self._rename(line.missiles)
        if line.throws and line.text and self._play_whole(line):
            return True
        try:
            self._take(replayed(self.game, replace(line, text=line.order, throws=(), premise=premise), may_add=True))
        except Refusal as refusal:
            is_needless = has_nothing_to_skip(premise, self.game)
            # It may fit once the roll that now comes first has been made.
            if not is_needless and is_the_moment(premise, self.game) and purposes_next(self.game):
                for name in line.missiles:
                    self._names.pop(name, None)
                return False
            if not (is_needless or line.order in _THE_APPS_OWN):
                self._dropped.append(f"`{line.order}`, which {refusal}")
            for name in line.missiles:
                self._names[name] = f"the dropped {name}"
        self._lines[0] = LeftOut("", throws=line.throws)
        return True

    def _rename(self, names: Sequence[str]) -> None:
        """Note the new names of the missiles about to be launched again, if their numbers have changed."""
        for number, name in enumerate(names, len(self.game.missiles) + 1):
            if MISSILE_NUMBER.fullmatch(name) and name.upper() != f"M{number}":
                self._names[name] = f"M{number}"

    def _play_whole(self, line: LeftOut) -> bool:
        """Try to play the first line just as it was typed, dice and all, and return whether that worked."""
        try:
            played = replayed(self.game, renamed(line, self._names), may_add=True)
        except Refusal:
            return False
        rolls = played.step.rolls
        # A number that was left unused was thrown for no roll, unless it is the 2d6 that came with a 3d6.
        if len(rolls) < len(line.throws) or any(roll.kind != "effect" for roll in rolls[len(line.throws) :]):
            return False
        self._take(played)
        self._lines.popleft()
        return True

    def _play_dice(self, line: LeftOut) -> bool:
        """Play a line of dice, or take out those whose rolls cannot arise. Return whether either happened."""
        if line.text and self._play_whole(line):
            return True
        throws = list(zip(line.throws, renamed(line, self._names).throws, strict=True))
        gone = [now for _, now in throws if not may_still_arise(now.purpose, self.game)]
        if not gone:
            return False
        self._lines[0] = LeftOut("", throws=tuple(kept for kept, now in throws if now not in gone))
        # A shot that is not queued now may yet be queued by a later line.
        later = None
        if gone[0].purpose.kind == "intercept":
            later = self._next_order_in_flight(gone[0].purpose.missile)
        if later:
            self._lines.insert(later + 1, LeftOut("", throws=tuple(kept for kept, now in throws if now in gone)))
        else:
            self._withdrawn += gone
        return True

    def _next_order_in_flight(self, missile: str) -> int | None:
        """Return the index of the next set-aside command, if it was typed while this missile could be shot at.

        Return None if it was not, or if no missile can be shot at now.
        """
        if self.game.flight.stage != "flying":
            return None
        for index, line in enumerate(self._lines):
            if line.order:
                premise = renamed(line, self._names).premise
                if premise.flight == missile and premise.stage == "flying":
                    return index
                return None
        return None

    def _give_a_die(self) -> bool:
        """Settle the waiting roll with the first set-aside die thrown for it, and return whether there was one."""
        game, wanted = self.game, purposes_next(self.game)
        if not wanted:
            return False
        if self._give_for(wanted, None):
            return True
        later = enumerate(game.attacks[1:] if self._out_of_turn else (), 2)
        return any(self._give_for(damage_purposes(wanted[0].missile, attack), number) for number, attack in later)

    def _give_for(self, wanted: list[Purpose], handful: int | None) -> bool:
        for index, line in enumerate(self._lines):
            if wanted[0].missile in line.missiles:
                break  # From there on, that name is another missile's.
            for position, throw in enumerate(renamed(line, self._names).throws):
                if throw.purpose in wanted:
                    self._give(throw, Handful(handful, ()) if handful else _command_for(throw.die))
                    rest = line.throws[:position] + line.throws[position + 1 :]
                    self._lines[index] = replace(line, text="", throws=rest)
                    return True
        return False

    def _give(self, throw: Throw, command: Command) -> None:
        try:
            played = play_again(self.game, with_dice(command, [throw.die]))
        except Refusal:  # A count cannot settle a target that D and X now harm differently.
            self._withdrawn.append(throw)
        else:
            self._take(played._replace(step=with_marks(played.step, [throw])))

    def _take(self, played: Played) -> None:
        self.steps.append(played.step)
        self.game = played.game

    def account(self) -> Iterator[Said]:
        rolls = sum(len(step.rolls) for step in self.steps)
        if rolls:
            yield Said(f"Later lines are played again, with {counted(rolls, 'roll')} as thrown.", "notable")
        else:
            yield Said("Later lines are played again.", "notable")
        yield from self.losses()

    def losses(self) -> Iterator[Said]:
        if self._withdrawn:
            dice = []
            for target, throws in groupby(self._withdrawn, key=lambda throw: throw.purpose.target):
                dice.append(f"{target} {spaced(throw.die for throw in throws)}")
            yield Said(f"Of the dice already thrown, these are no longer needed: {listed(dice, most=60)}.")
        if self._renamed_units:
            yield Said(
                f"These units have new short names, in the later lines too: {listed(self._renamed_units)}.", "notable"
            )
        for line in self._dropped:
            yield Said(f"Dropped {line}.", "grave")


def _command_for(die: Die) -> Command:
    if die.is_count:
        return Hits(())
    if die.by_app:
        return Roll()
    return Dice(())


def new_names(then: Premise, before: Game, after: Game) -> dict[str, str]:
    """Map old names to new. Units are numbered as they are added, so one more or fewer renames all that follow."""
    old = [name for act, name in then.acts if act == "add"]
    new = [unit.name for key, unit in after.units.items() if key not in before.units]
    if len(old) != len(new):
        return {}
    return {was: now for was, now in zip(old, new, strict=True) if was != now and _stem(was) == _stem(now)}


def _stem(name: str) -> str:
    """Return a unit's name without its number or a "former-" prefix."""
    return name.removeprefix("former-").rstrip("0123456789")


def with_new_names(line: LeftOut, names: Mapping[str, str]) -> LeftOut:
    """Return a set-aside line with its units renamed, by a map from old names to new.

    A name that has passed to another unit gains the prefix "former-", so that no line or die reaches that unit by it.
    """
    names = {now: f"former-{now}" for now in names.values()} | dict(names)

    def renamed(name: str) -> str:
        return names.get(name, name)

    premise = replace(
        line.premise,
        acts=tuple((act, renamed(name)) for act, name in line.premise.acts),
        units=tuple(replace(unit, name=renamed(unit.name)) for unit in line.premise.units),
    )
    throws = []
    for throw in line.throws:
        unit, space, part = throw.purpose.target.partition(" ")
        throws.append(replace(throw, purpose=replace(throw.purpose, target=renamed(unit) + space + part)))
    in_its_text = names | {old: renamed(new) for old, new in line.new_names.items()}
    return replace(line, throws=tuple(throws), premise=premise, new_names=in_its_text)
