"""A game in play: each accepted line is saved before it is answered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from random import Random

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record
from fizzle.core.model.tables import Changes
from fizzle.core.playing import Line
from fizzle.core.referee import Answer, refuse_if_only_for_the_app, rule_on
from fizzle.core.rules.house_rules import rule_commands
from fizzle.core.rules.rules_file import with_file
from fizzle.saves.gamefile import GameFile


class Session:
    """Plays lines on a game, and saves each one. Without a file, the game lives in memory alone."""

    def __init__(self, file: GameFile | None = None, seed: int | None = None) -> None:
        self.file = file
        if file:
            self.record = file.record
        else:
            self.record = Record()
        self._random = Random(seed)
        self._roller = partial(self._random.randint, 1, 6)
        self._in_batch = False
        self._notices: list[str] = []

    @property
    def game(self) -> Game:
        return self.record.game

    def play(self, line: Line, *, in_app: bool = False, aims_later: bool = False) -> Answer | None:
        """Rule on a line, save it, and return the answer. After a Refusal or a SaveError, nothing has changed.

        Only a line that is typed `in_app` may ask the app for something. `rule_on` explains both flags.
        """
        answer = rule_on(self.record, line, self._roller, in_app=in_app, aims_later=aims_later)
        if answer:
            if not in_app:
                refuse_if_only_for_the_app(answer)
            self.add(answer.entries)
        return answer

    def play_as_one(self, lines: Sequence[Line]) -> None:
        """Play some lines that count together or not at all, and that one undo in the app takes back."""
        if not lines:
            return
        with self.batch():
            first = len(self.record.entries)
            for line in lines:
                answer = rule_on(self.record, line, self._roller)
                if answer and answer.entry:
                    self.add([replace(answer.entry, joins_previous=len(self.record.entries) > first)])

    def add(self, entries: Sequence[Entry]) -> None:
        """Save the entries of a line that has been ruled on, and then add them to the record."""
        if entries and self.file and not self._in_batch:
            self.file.append(entries)
        for entry in entries:
            self.record.add(entry)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Save the lines played inside as one write. If anything is raised, none of them counts."""
        if self._in_batch:
            yield
            return
        before, self.record, self._in_batch = self.record, self.record.fork(), True
        try:
            yield
            added = self.record.entries[len(before.entries) :]
            if self.file and (added or not self.file.exists):
                self.file.append(added)
        except BaseException:
            self.record = before
            raise
        finally:
            self._in_batch = False

    def adopt(self, changes: Changes | None) -> None:
        """Play by a rules file from now on, if one is given. A new game gets its file either way."""
        notices: list[str] = []
        with self.batch():
            if changes is not None:
                current = self.game.rules
                for line in rule_commands(current, with_file(self.record.first_rules, current, changes)):
                    answer = self.play(line)
                    if answer:
                        notices += answer.notices
        self._notices += notices

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        if self.file:
            notices += self.file.take_notices()
        return notices

    def close(self) -> None:
        if self.file:
            self.file.close()
