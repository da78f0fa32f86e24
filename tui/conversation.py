"""The lines that the referee enters, and how the latest of them went."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile

from fizzle.core import limits
from fizzle.core.corrections.resume import can_resume
from fizzle.core.errors import Refusal
from fizzle.core.language.requests import AppRequest, Delete, FileRequest
from fizzle.core.model.events import Said, Telling
from fizzle.core.model.game import Game
from fizzle.core.views.log import passages, told_backwards
from fizzle.core.views.tellings import tellings
from fizzle.core.wording import counted
from fizzle.saves.errors import SaveError
from fizzle.saves.names import name_of
from fizzle.tui.pane import Answered
from fizzle.tui.workspace import Workspace

ScreenJob = Callable[[AppRequest], Sequence[Telling] | None]
"""Carries out a request and gives its words, or gives None for one that is not the screen's."""


class Conversation:
    def __init__(self, workspace: Workspace, on_screen: ScreenJob, welcome: Sequence[Telling]) -> None:
        self._workspace = workspace
        self._on_screen = on_screen
        self._plan: Game | None = None
        self.answered = Answered(0, welcome)
        self.refusal = ""
        self.to_delete = ""
        """The game whose deletion is being asked about."""

    def attempt(self, job: Callable[[], Sequence[Telling]]) -> bool:
        """Do something that may change the game or be refused, and say whether it was done."""
        workspace, session = self._workspace, self._workspace.session
        entries = len(session.record.entries)
        words: Sequence[Telling] = ()
        self.to_delete, self.refusal, self._plan = "", "", None
        try:
            words = job()
        except (Refusal, SaveError) as error:
            self.refusal = str(error)
        words = [*words, *(Said(notice, "grave") for notice in workspace.session.take_notices())]
        if workspace.tour:
            workspace.tour.keep_up(session, has_planned=self._plan is not None)
        added = len(session.record.entries) - entries if workspace.session is session else 0
        if words or added:
            self.answered = Answered(added, words, self._plan)
        return not self.refusal

    def answer(self, line: str) -> Sequence[Telling]:
        """Returns the part of the answer that the record does not keep."""
        answer = self._workspace.session.play(line, in_app=True)
        if answer is None or answer.entry:
            return ()
        self._plan = answer.plan.game if answer.plan else None
        if answer.request is None:
            return answer.said
        if isinstance(answer.request, Delete):
            self.to_delete = name_of(self._workspace.folder.deletable(answer.request.name))
            return ()
        if isinstance(answer.request, FileRequest):
            return self._workspace.carry_out(answer.request)
        return self._on_screen(answer.request) or ()

    def answer_and_lead_on(self, line: str) -> Sequence[Telling]:
        """A line that settles what a fix has newly asked for is followed by the lines that were set aside."""
        session = self._workspace.session
        entries, was_held_up = (
            len(session.record.entries),
            session.record.awaits_resume and not can_resume(session.record),
        )
        words = self.answer(line)
        record = session.record
        is_play = len(record.entries) == entries + 1 and record.entries[-1].action == "play"
        if was_held_up and is_play and record.awaits_resume and can_resume(record):
            # The line itself is saved, so it must not look refused. Enter offers `resume` again.
            with suppress(Refusal, SaveError):
                self.answer("resume")
        return words

    def answer_pasted(self, lines: Sequence[str], keep: Callable[[str], None]) -> Sequence[Telling]:
        """`keep` is given the line that was refused, if one was."""
        limits.enforce(sum(map(len, lines)), limits.SCRIPT_BYTES, "a paste holds", "characters", "Split it.")
        played, refusal = self._workspace.play_lines(lines)
        if refusal:
            keep(lines[played])
            left = counted(sum(bool(line.strip()) for line in lines[played + 1 :]), "later line")
            raise Refusal(f"Pasted line {played + 1} was refused, and {left} not played. {refusal}")
        return ()

    def words_to_copy(self, number: int) -> list[str]:
        """The answer that holds that roll, or with no number the latest answer."""
        record = self._workspace.session.record
        if number:
            index = next(index for index, roll in record.rolls_backwards() if roll.number == number)
            return [str(each) for each in tellings(record.steps[index])]
        told = takewhile(lambda each: each.is_latest, told_backwards(record, self.answered.entries))
        return [*(str(each.told.telling) for each in passages(list(told)[::-1], None)), *map(str, self.answered.aside)]
