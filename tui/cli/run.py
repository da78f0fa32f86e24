"""`fizzle run`: playing a script without the app."""

import io
import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import NamedTuple, cast

import msgspec

from fizzle.core.errors import Refusal, RowRefusal
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record
from fizzle.core.model.tables import Changes
from fizzle.core.playing import Ambiguous, Unclear
from fizzle.core.referee import Answer
from fizzle.core.rules.pending import pending
from fizzle.core.views.prompt import prompt
from fizzle.core.views.snapshot import Json, forecast_of, score_fields, snapshot
from fizzle.saves.errors import SaveError
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.saves.names import name_of
from fizzle.saves.session import Session
from fizzle.tui.cli.output import say, warn
from fizzle.tui.files import arrivals, lines_of, read_rules
from fizzle.tui.games.loading import play_line
from fizzle.tui.spreadsheets.opening import Spreadsheet, read_script_or_sheets


class _StoppedEarly(Exception):
    pass


class _Reply(NamedTuple):
    """The answer to one line, ready to print except for the state of the game, which is too large to keep."""

    number: int
    text: str
    """The rulings, or with `--json` the JSON of every field that is not part of the game's state."""
    warnings: list[str]
    entries: list[Entry]


def run_script(options: Namespace) -> bool:
    """Play the script that the options name, and return whether every line was accepted."""
    rules, lines, file = None, None, None
    if options.rules:
        rules = read_rules(options.rules)
    if options.file == "-" and sys.stdin is None:
        raise Refusal("Standard input is closed, so there is nothing to play. Pipe lines in, or name a file.")
    if options.file != "-":
        lines = read_script_or_sheets(options.file)
    if lines == []:
        warn(f"{options.file} is empty, so there is nothing to play.")
    if options.game is not None:
        file = GameFile(SavesFolder(options.saves).path_of(options.game), is_lazy=True)
    with closing(Session(file, options.seed)) as session, ExitStack() as at_the_end:
        at_the_end.callback(_warn_of_notices, session)
        if file:
            at_the_end.enter_context(_secured(file))
        _warn_of_notices(session)
        script = _Script(session, options, rules)
        if lines is None:
            script.play_standard_input()
        elif isinstance(lines, Spreadsheet):
            script.load(lines)
        elif file:
            script.play_in_one_write(lines)
            if script.has_stopped:
                warn(f"Nothing was saved to `{name_of(file.path)}`.")
        else:
            script.play_unsaved(lines)
        if not (script.has_stopped or options.json) and pending(session.game):
            say(f"Next: {prompt(session.game)}")
    return not script.refused


@contextmanager
def _secured(file: GameFile) -> Iterator[None]:
    """Leave the game whole on disk, even if a signal ends the run."""
    endings = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM") and not signal.getsignal(each)]
    for each in endings:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        with ExitStack() as afterwards:
            for each in endings:
                signal.signal(each, signal.SIG_IGN)
                afterwards.callback(signal.signal, each, signal.SIG_DFL)
            file.secure()


def _warn_of_notices(session: Session) -> None:
    for notice in session.take_notices():
        warn(notice)


class _Script:
    """Plays a script's lines and prints their answers. No answer is printed before its line is saved."""

    def __init__(self, session: Session, options: Namespace, rules: Changes | None) -> None:
        self.refused = False
        self._rules = rules
        self._session = session
        self._options = options
        self._number = 0

    @property
    def has_stopped(self) -> bool:
        return self.refused and not self._options.keep_going

    def play_unsaved(self, lines: Iterable[str]) -> None:
        self._adopt_rules()
        for reply in self._play(lines):
            self._print(reply, self._session.game)

    def play_in_one_write(self, lines: Iterable[str]) -> None:
        """Play the lines, save them in one write, and then print the answers. If the script stops, none is saved."""
        with suppress(_StoppedEarly), self._session.batch():
            self._adopt_rules()
            before = self._session.record.fork()
            replies = list(self._play(lines))
            if self.has_stopped:
                raise _StoppedEarly
        self._print_all(replies, before)

    def load(self, spreadsheet: Spreadsheet) -> None:
        """Load a spreadsheet into the game whole or not at all, and print one answer for all of it, or the refusal."""
        answer, error, number = Answer(), None, 1
        try:
            with self._session.batch():
                self._adopt_rules()
                answer = spreadsheet.answer(self._session.record)
                self._session.add(answer.entries)
        except Refusal as refusal:
            self.refused, error = True, refusal
            if isinstance(refusal, RowRefusal):
                number = refusal.number
        self._print(self._reply(number, answer, error, []), self._session.game)
        if error:
            warn(f"Nothing was loaded. {self._options.file}, {error}")

    def play_standard_input(self) -> None:
        stream = cast(io.BufferedReader, sys.stdin.buffer)
        if self._session.file is None:
            self.play_unsaved(lines_of(stream))
            return
        self._adopt_rules()
        for lines in arrivals(stream):
            self._play_arrived(lines)
            if self.has_stopped:
                return

    def _adopt_rules(self) -> None:
        self._session.adopt(self._rules)
        _warn_of_notices(self._session)

    def _play_arrived(self, lines: list[str]) -> None:
        """Play the lines up to any that stops the script, save them in one write, and then print their answers.

        If that write fails, they are saved one at a time, and the first that cannot be raises SaveError.
        """
        before = self._session.record.fork()
        try:
            with self._session.batch():
                replies = list(self._play(lines))
        except SaveError:
            self._save_one_by_one(replies)
        else:
            self._print_all(replies, before)

    def _save_one_by_one(self, replies: list[_Reply]) -> None:
        """Save each reply's entries and print it. Raise SaveError at the first that cannot be saved."""
        for reply in replies:
            try:
                self._session.add(reply.entries)
            except SaveError as error:
                self._print(self._reply(reply.number, Answer(), error, []), self._session.game)
                raise SaveError(f"{self._where(reply.number)}: {error}") from None
            self._print(reply, self._session.game)

    def _play(self, lines: Iterable[str]) -> Iterator[_Reply]:
        for line in lines:
            self._number += 1
            answer, error = None, None
            try:
                answer = play_line(self._session, line)
            except Refusal as refusal:
                self.refused, error = True, refusal
            if answer is None and error is None:
                continue
            answer = answer or Answer()
            warnings = [each for each in (error and str(error), *answer.notices) if each]
            yield self._reply(self._number, answer, error, warnings)
            if self.has_stopped:
                return

    def _reply(self, number: int, answer: Answer, error: Exception | None, warnings: list[str]) -> _Reply:
        said = [str(telling) for telling in answer.said]
        if not self._options.json:
            return _Reply(number, "\n".join(said), warnings, answer.entries)
        fields: Json = {"ok": error is None, "line": number, "error": error and str(error), "said": said}
        fields["unused"] = answer.unused
        fields["ambiguous"] = str(error) if isinstance(error, Ambiguous) else None
        fields["suggestions"] = [choice.line for choice in error.choices] if isinstance(error, Unclear) else []
        if answer.plan or answer.aim:
            sys.set_int_max_str_digits(0)  # Thousands of shots make fractions longer than Python prints by default.
        if answer.plan:
            fields["forecast"] = forecast_of(answer.plan)
        if answer.aim:
            from fizzle.core.views.advice.aim import aim_json

            fields["aim"] = aim_json(answer.aim)
        if answer.score:
            fields |= score_fields(self._session.game, answer.score)
        return _Reply(number, msgspec.json.encode(fields).decode(), warnings, answer.entries)

    def _print_all(self, replies: list[_Reply], record: Record) -> None:
        """Print the replies to lines that were played as a batch.

        `record` is a copy from before the batch. With `--json` it is advanced, to give the game after each line.
        """
        _warn_of_notices(self._session)
        for reply in replies:
            if self._options.json:
                for entry in reply.entries:
                    record.add(entry)
            self._print(reply, record.game)

    def _print(self, reply: _Reply, game: Game) -> None:
        if self._options.json:
            say(msgspec.json.encode(msgspec.json.decode(reply.text) | snapshot(game)).decode())
        elif reply.text:
            say(reply.text)
        for warning in reply.warnings:
            warn(f"{self._where(reply.number)}: {warning}")

    def _where(self, number: int) -> str:
        if self._options.file == "-":
            return f"standard input, line {number}"
        return f"{self._options.file}, line {number}"
