"""`resume`: playing the lines that a fix set aside. Each die stays with the roll that it was thrown for."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from fizzle.core.corrections.premises import is_the_moment, is_yet_to_come
from fizzle.core.corrections.purposes import may_still_arise, purposes_next, renamed
from fizzle.core.corrections.replaying import in_two_lines, replayed
from fizzle.core.corrections.unit_names import new_names, with_new_names
from fizzle.core.errors import Refusal
from fizzle.core.language.command import Resume
from fizzle.core.language.phrases.dice import line_of
from fizzle.core.language.playing import Played
from fizzle.core.model.events import Die, Said
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import LeftOut, Premise, Throw
from fizzle.core.rules.flight.launching import MISSILE_NUMBER
from fizzle.core.rules.pending import not_now
from fizzle.core.rules.rolling import APP_ROLLS
from fizzle.core.views.changes import extent
from fizzle.core.wording import counted, listed


def resumed(record: Record, resume: Resume, text: str) -> Entry | Said:
    """Only words, if a roll that has no die comes first."""
    before = record.set_aside
    if not before:
        raise Refusal("No line is set aside. `resume` follows a `fix` that left some out.")
    if resume.drops:
        return Entry("resume", command=text, said=(Said(f"Dropped for good: {extent(before)}."),), takes_up=len(before))
    playing = _Resumption(record)
    if not playing.go_on():
        return Said(str(not_now(record.game, "The lines that are set aside must wait")), "notable")
    while playing.go_on():
        pass
    left = playing.lines_left()
    unchanged = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(left[::-1], before[::-1], strict=False)))
    changed = tuple(left[: len(left) - unchanged])
    return Entry(
        "resume", tuple(playing.steps), text, tuple(playing.account(left)), 0, changed, len(before) - unchanged
    )


def can_resume(record: Record) -> bool:
    """Whether `resume` would play something, or come to the end."""
    playing = _Resumption(record)
    while not playing.steps and playing.go_on():
        pass
    return bool(playing.steps) or playing.is_finished


class _Resumption:
    def __init__(self, record: Record) -> None:
        self.game = record.game
        self.steps: list[Step] = []
        self._lines = deque(record.set_aside)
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
        """Take one step, unless the referee must first settle something that is new."""
        if not self._lines:
            return False
        line = self._lines[0]
        if not (line.order or line.throws):
            self._lines.popleft()
            return True
        return (self._play_order(line) if line.order else self._play_dice(line)) or self._give_a_die()

    def _play_order(self, line: LeftOut) -> bool:
        premise = renamed(line, self._names).premise
        if is_yet_to_come(premise, self.game):
            return False
        if line.declares and (halves := in_two_lines(self.game, line)):
            self._lines[0] = halves[1]
            self._lines.appendleft(halves[0])
            return True
        before = self.game
        has_gone_on = self._play_or_drop(line, premise)
        if names := new_names(premise, before, self.game):
            self._lines = deque(with_new_names(each, names) for each in self._lines)
            self._renamed_units += (f"{was.removeprefix('former-')} is now {now}" for was, now in names.items())
        return has_gone_on

    def _play_or_drop(self, line: LeftOut, premise: Premise) -> bool:
        if line.declares:
            self._rename(line.declares)
        if line.throws and line.text and self._play_whole(line):
            return True
        try:
            self._take(replayed(self.game, LeftOut(line.order, line.order, premise=premise), may_add=True))
        except Refusal as refusal:
            # It may fit once the roll that now comes first has been made.
            if is_the_moment(premise, self.game) and purposes_next(self.game):
                self._names.pop(line.declares or "", None)
                return False
            self._dropped.append(f"`{line.order}`, which {refusal}")
            if line.declares:
                self._names[line.declares] = f"the dropped {line.declares}"
        self._lines[0] = LeftOut("", throws=line.throws)
        return True

    def _rename(self, name: str) -> None:
        numbered = f"M{len(self.game.missiles) + 1}"
        if MISSILE_NUMBER.fullmatch(name) and name.upper() != numbered:
            self._names[name] = numbered

    def _play_whole(self, line: LeftOut) -> bool:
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
        if line.text and self._play_whole(line):
            return True
        throws = list(zip(line.throws, renamed(line, self._names).throws, strict=True))
        gone = [now for _, now in throws if not may_still_arise(now.purpose, self.game)]
        if not gone:
            return False
        self._lines[0] = LeftOut("", throws=tuple(kept for kept, now in throws if now not in gone))
        # A shot that is not queued now may yet be queued by a later line.
        if gone[0].purpose.kind == "intercept" and (later := self._next_order_in_flight(gone[0].purpose.missile)):
            self._lines.insert(later + 1, LeftOut("", throws=tuple(kept for kept, now in throws if now in gone)))
        else:
            self._withdrawn += gone
        return True

    def _next_order_in_flight(self, missile: str) -> int | None:
        index, order = next(
            ((index, line) for index, line in enumerate(self._lines) if line.order), (None, LeftOut(""))
        )
        premise = renamed(order, self._names).premise
        return (
            index if (premise.flight, premise.stage, self.game.flight.stage) == (missile, "flying", "flying") else None
        )

    def _give_a_die(self) -> bool:
        """The first that was thrown for the roll that waits, from whichever line."""
        wanted = purposes_next(self.game)
        for index, line in enumerate(self._lines if wanted else ()):
            if line.declares == wanted[0].missile:
                break  # From there on, that name is another missile's.
            for position, throw in enumerate(renamed(line, self._names).throws):
                if throw.purpose in wanted:
                    self._give(throw)
                    rest = line.throws[:position] + line.throws[position + 1 :]
                    self._lines[index] = replace(line, text="", throws=rest)
                    return True
        return False

    def _give(self, throw: Throw) -> None:
        line = LeftOut(line_of(_order_for(throw.die), [throw.die]), throws=(throw,))
        try:
            self._take(replayed(self.game, line, may_add=False))
        except Refusal:  # A count cannot settle a target that D and X now harm differently.
            self._withdrawn.append(throw)

    def _take(self, played: Played) -> None:
        self.steps.append(played.step)
        self.game = played.game

    def account(self, left: Sequence[LeftOut]) -> Iterator[Said]:
        rolls = sum(len(step.rolls) for step in self.steps)
        yield Said(f"Resumed, with {counted(rolls, 'roll')} as they were thrown.", "notable")
        if self._withdrawn:
            runs = groupby(self._withdrawn, key=lambda throw: throw.purpose.target)
            dice = listed((f"{target} {' '.join(str(each.die) for each in run)}" for target, run in runs), most=60)
            yield Said(f"Withdrawn, as their rolls no longer arise: {dice}.")
        if self._renamed_units:
            yield Said(f"Units are numbered afresh, and later lines follow: {listed(self._renamed_units)}.", "notable")
        yield from (Said(f"Dropped {line}.", "grave") for line in self._dropped)
        if left:
            yield Said(f"Still set aside: {extent(left)}. Settle what is new, and `resume` goes on.", "hint")


def _order_for(die: Die) -> str:
    if die.is_count:
        return "x"
    return APP_ROLLS if die.by_app else ""
