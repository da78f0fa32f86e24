"""The lines that the referee enters, and how the latest of them went."""

from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from fizzle.core import limits
from fizzle.core.commands.requests import AppRequest, ShowPane
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said, Telling
from fizzle.core.model.game import Game
from fizzle.core.playing import Line
from fizzle.core.views.log import passages, tellings
from fizzle.tui.games.advice import Advice
from fizzle.tui.games.workspace import Workspace
from fizzle.tui.panes.base.view import Answered, Query

if TYPE_CHECKING:
    from fizzle.core.rules.aiming.search import AimSearch


class Reply(NamedTuple):
    """The part of a line's answer that the record does not keep."""

    words: Sequence[Telling] = ()
    request: AppRequest | None = None
    """What the line asks the app to do. It is not yet done."""


class Stop(NamedTuple):
    """The line at which a paste stopped, counted from 0, and why."""

    position: int
    refusal: Refusal


class Conversation:
    """Plays the referee's lines, and keeps the latest answer or refusal for the screen.

    Whatever one key sets off is an exchange: `begin`, then any number of lines, then `finish`.
    """

    def __init__(self, workspace: Workspace, welcome: Sequence[Telling]) -> None:
        self._workspace = workspace
        self.answered = Answered(0, welcome)
        self.advice: Advice | None = None
        self.begin()

    def begin(self) -> None:
        """Start handling one action of the referee's: forget the last refusal, and note how long the record is."""
        self.refusal = ""
        self._plan: Game | None = None
        self._has_advised = False
        self._queries: list[Query] = []
        self._session = self._workspace.session
        record = self._session.record
        self._entries_before = len(record.entries)

    def finish(self, words: Sequence[Telling], refusal: str) -> None:
        """End the action that `begin` started, and keep its `words` and its `refusal`, or "", for the screen.

        The previous answer stays if nothing was said or played. This also updates the shared page and the demo's tour,
        and stops an `aim` search if the game has changed.
        """
        workspace = self._workspace
        self.refusal = refusal
        words = [*words, *(Said(notice, "grave") for notice in workspace.session.take_notices())]
        workspace.show_the_table()
        if workspace.tour:
            workspace.tour.keep_up(self._session, has_planned=self._plan is not None)
        added = 0
        if workspace.session is self._session:
            added = len(self._session.record.entries) - self._entries_before
        if words or added or self._queries:
            self.answered = Answered(added, words, self._plan, self._queries)
            if self.advice and not self._has_advised:
                self.advice.is_shown = False
        if self.advice and self.advice.search.asked_in is not workspace.session.game:
            self.advice.stop()
            self.advice = None

    def _advise(self, search: "AimSearch") -> None:
        if self.advice:
            self.advice.stop()
        self.advice, self._has_advised = Advice(search), True

    def answer(self, line: Line) -> Reply:
        """Play a line, and return what is left for the app to show or do."""
        answer = self._workspace.session.play(line, in_app=True)
        if answer is None or answer.entry:
            return Reply()
        if answer.aim:
            self._advise(answer.aim)
            return Reply(request=ShowPane("aim"))
        if answer.plan:
            self._plan = answer.plan.game
        return Reply(answer.said, answer.request)

    def play_pasted(self, lines: Sequence[str]) -> Stop | None:
        """Play pasted lines and save them in one write. Return where they stopped, or None if all were played.

        They stop at a line that is refused or ambiguous. The answers to queries, such as `odds`, are kept.
        """
        limits.enforce(sum(map(len, lines)), limits.SCRIPT_BYTES, "a paste holds", "characters", "Split it.")
        session, queries, stop, plan = self._workspace.session, [], None, None
        with session.batch():
            for position, line in enumerate(lines):
                try:
                    answer = session.play(line, aims_later=True)
                except Refusal as refusal:
                    stop = Stop(position, refusal)
                    break
                if answer and answer.entry:
                    plan = None
                elif answer and answer.aim:
                    self._advise(answer.aim)
                elif answer:
                    words = [Said(f"› {line.strip()}", "hint"), *answer.said]
                    queries.append(Query(len(session.record.entries), words))
                    if answer.plan:
                        plan = answer.plan.game
        self._queries, self._plan = queries, plan
        return stop

    def words_to_copy(self, number: int | None) -> list[str]:
        record = self._workspace.session.record
        if number:
            index = next(index for index, roll in record.rolls_backwards() if roll.number == number)
            return [str(each) for each in tellings(record.steps[index])]
        told = takewhile(lambda each: each.is_latest, self.answered.log_backwards(record))
        return [str(each.told.telling) for each in passages(list(told)[::-1], None)]
