"""`fizzle run`: playing a script without the app."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from typing import cast

import msgspec

from fizzle.core.errors import Refusal
from fizzle.core.referee import Answer
from fizzle.core.rules.pending import pending
from fizzle.core.views.prompt import prompt
from fizzle.core.views.snapshot import Json, forecast_of, snapshot
from fizzle.core.views.summary import old_readings_notice
from fizzle.saves.errors import SaveError
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.saves.names import name_of
from fizzle.saves.session import Session
from fizzle.tui.cli.output import say, warn
from fizzle.tui.files import lines_of, read_lines, read_rules


class _StoppedEarly(Exception):
    pass


def run_script(options: Namespace) -> bool:
    """Play the script that the options name, and return whether every line was accepted."""
    rules, lines, file = None, None, None
    if options.rules:
        rules = read_rules(options.rules)
    if options.file == "-" and sys.stdin is None:
        raise Refusal("Standard input is closed, so there is nothing to play. Pipe lines in, or name a file.")
    if options.file != "-":
        lines = read_lines(options.file)
    if lines == []:
        warn(f"{options.file} is empty, so there is nothing to play.")
    if options.game is not None:
        file = GameFile(SavesFolder(options.saves).path_of(options.game))
    with closing(Session(file, options.seed)) as session, ExitStack() as at_the_end:
        at_the_end.callback(_warn_of_notices, session)
        _warn_of_notices(session)
        if file and file.is_migrated and (notice := old_readings_notice(session.game.rules)):
            warn(notice)
        held: list[str] = []
        # A file is saved in one write, so its answers wait until that write is done.
        script = _Script(session, options, held.append if file and lines is not None else say)
        if lines is None:
            session.adopt(rules)
            script.play(lines_of(cast(io.BufferedReader, sys.stdin.buffer)))
        else:
            with suppress(_StoppedEarly), session.batch():
                session.adopt(rules)
                if not script.play(lines):
                    raise _StoppedEarly
            if file and script.refused and not options.keep_going:
                warn(f"Nothing was saved to `{name_of(file.path)}`.")
        for text in held:
            say(text)
    return not script.refused


def _warn_of_notices(session: Session) -> None:
    for notice in session.take_notices():
        warn(notice)


class _Script:
    def __init__(self, session: Session, options: Namespace, write: Callable[[str], None]) -> None:
        self.refused = False
        self._session = session
        self._options = options
        self._write = write

    def play(self, lines: Iterable[str]) -> bool:
        """Play and answer each line, and return whether the end was reached."""
        for number, line in enumerate(lines, 1):
            try:
                answer = self._session.play(line)
                if answer:
                    _warn_of_notices(self._session)
                    self._answer(number, answer, None)
            except SaveError as error:
                self._answer(number, Answer(), str(error))
                raise SaveError(f"{self._where(number)}: {error}") from None
            except Refusal as refusal:
                self.refused = True
                self._answer(number, Answer(), str(refusal))
                warn(f"{self._where(number)}: {refusal}")
                if not self._options.keep_going:
                    return False
        if not self._options.json and pending(self._session.game):
            self._write(f"Next: {prompt(self._session.game)}")
        return True

    def _where(self, number: int) -> str:
        if self._options.file == "-":
            return f"standard input, line {number}"
        return f"{self._options.file}, line {number}"

    def _answer(self, number: int, answer: Answer, error: str | None) -> None:
        said = [str(telling) for telling in answer.said]
        if self._options.json:
            reply: Json = {"ok": error is None, "line": number, "error": error, "said": said, "unused": answer.unused}
            if answer.plan:
                sys.set_int_max_str_digits(0)  # Thousands of shots make fractions longer than Python prints by default.
                reply["forecast"] = forecast_of(answer.plan)
            self._write(msgspec.json.encode(reply | snapshot(self._session.game)).decode())
        elif said:
            self._write("\n".join(said))
