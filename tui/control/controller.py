"""The app without Textual: what each key, click and paste does."""

import re
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.completion import complete
from fizzle.core.language.playing import searches
from fizzle.core.language.requests import AppRequest, PaneRequest, ShowPane
from fizzle.core.model.events import Said, Telling
from fizzle.saves.errors import SaveError
from fizzle.saves.session import Session
from fizzle.tui.control.conversation import Conversation
from fizzle.tui.control.dispatch import Dispatcher, GoTo
from fizzle.tui.control.focus import ENTRY_LINE, Focus
from fizzle.tui.control.general_keys import KEYS_ANYWHERE, KEYS_BY_PANE
from fizzle.tui.control.guide import Guide
from fizzle.tui.control.history import History
from fizzle.tui.control.previewer import Previewer
from fizzle.tui.control.question import Job, Question
from fizzle.tui.control.text_input import TextInput
from fizzle.tui.games.workspace import Workspace
from fizzle.tui.panes.base.keys import Key, find_key
from fizzle.tui.panes.base.pane import Pane
from fizzle.tui.panes.base.view import Feedback, View
from fizzle.tui.panes.dice import DicePane

_HISTORY = 200


class Controller:
    """Routes each key to the open question, the focused pane, the general keys or the entry line, in that order."""

    def __init__(self, workspace: Workspace, entry: TextInput, welcome: Sequence[Said]) -> None:
        self.workspace = workspace
        self.entry = entry
        self._previewer = Previewer()
        self._conversation = Conversation(workspace, welcome)
        self.dispatcher = Dispatcher(workspace, self._conversation)
        self._question: Question | None = None
        self._typed_when_refused = ""
        self._has_pointed = False
        """Whether Tab has added the map's cursor to the line being typed."""
        self._show_new_game()

    @property
    def session(self) -> Session:
        return self.workspace.session

    def _show_new_game(self) -> None:
        record = self.session.record
        self._history = History(entry.text for entry in record.entries[-_HISTORY:])
        self._guide = Guide()
        self.focus, self.dice = Focus(self, View(record)), DicePane(View(record))

    def update_panes(self, *, preview: bool = True) -> None:
        """Hand the panes the game as it stands. With `preview`, add the prompt and the feedback on the typed line."""
        typed, workspace, record = self.entry.value, self.workspace, self.session.record
        view = View(record, self._conversation.answered, typed, game_name=workspace.name, folder=workspace.saves)
        view = view._replace(keys=KEYS_BY_PANE, unit_in_question=self._guide.unit_in_question(record))
        self.focus.hand_out(view)
        if not preview:
            return
        prompt = self._guide.prompt(record)
        if self.focus.active:
            # Enter belongs to the pane, so nothing that Enter would answer is asked.
            prompt = prompt._replace(question="")
        self.dice.view = view._replace(feedback=self._feedback(typed), prompt=prompt)
        for pane in self.focus.panes:
            pane.view = self.dice.view

    def _feedback(self, typed: str) -> Feedback:
        if self._question:
            return Feedback("asked", self._question.text)
        if self._conversation.refusal and self._typed_when_refused == typed:
            return Feedback("refused", self._conversation.refusal)
        line = ""
        if typed or self.focus.active:
            try:
                line = self._line_to_play(typed)
            except Refusal as refusal:
                return Feedback("wrong", str(refusal))
        return self._previewer.feedback(self.session.record, line)

    def _line_to_play(self, typed: str) -> str:
        if self.focus.active:
            return self.focus.active.line_to_play(typed)
        return self._guide.line_to_play(self.session.record, typed)

    def search_in_hand(self) -> Future[Feedback] | None:
        """Return the unfinished route search that the typed line needs, starting it if need be."""
        with suppress(Refusal):
            line = self._line_to_play(self.entry.value)
            if searches(self.session.game, line):
                self._previewer.feedback(self.session.record, line)
                return self._previewer.work_in_hand
        return None

    def press(self, name: str, character: str | None) -> bool:
        """Act on a key, and return whether it was used. An unused key is for editing the entry line."""
        if self._question and self._answer_question(self._question, name):
            return True
        pane = self.focus.active
        if pane and self._use_key(pane, pane.keys, name):
            return True
        if self._use_key(self, KEYS_ANYWHERE, name):
            return True
        if character and pane and pane.slot in ("top", "log"):
            self.leave()
        return False

    def _answer_question(self, question: Question, name: str) -> bool:
        if not self.entry.value and name.lower() in question.choices:
            self._attempt(question.choices[name.lower()])
            return True
        if name == "enter" and question.is_declined_by(self.entry.value):
            self.escape()
            return True
        return False

    def _use_key(self, owner: object, keys: Sequence[Key], name: str) -> bool:
        key = find_key(keys, name, typing=bool(self.entry.value))
        if key:
            self.update_panes(preview=False)
            key.action(owner)
        return key is not None

    def click(self, pane: Pane | None, x: int, y: int) -> None:
        """Focus the clicked pane, and pass the click on. `x` and `y` count from inside its border."""
        self.focus.active = pane
        if pane and x >= 0 and y >= 0:
            pane.click(x, y)

    def submit(self) -> None:
        """Play the typed line. In the demo, Enter on an empty line types the lesson's line instead."""
        typed, tour = self.entry.value, self.workspace.tour
        if tour and not typed.strip() and (lesson := tour.next_line(self.session.game)):
            self.offer(lesson)
        else:
            self._attempt(partial(self._answer_typed, typed), from_entry=True)

    def tab(self) -> None:
        """Complete the typed word, or else add what the pane points at, or else go to the next pane."""
        typed = "" if self.entry.is_refused else self.entry.value
        pane, completed = self.focus.active, self.complete(typed)
        if completed:
            self.entry.set_line(f"{completed} ")
        elif typed and pane and pane.pointed_at():
            self.entry.set_line(f"{typed.rstrip()} {pane.pointed_at()} ")
            self._has_pointed = True
        else:
            self.cycle(1)

    def complete(self, line: str) -> str | None:
        return complete(self.session.game, line, (pane.name for pane in self.focus.panes))

    def escape(self) -> None:
        """Clear the entry line and go back to it. With nothing to clear, dismiss what the app is offering."""
        if not (self.entry.value or self.focus.active or self._question):
            self._guide.pass_over(self.session.game)
            for pane in self.focus.panes:
                pane.dismiss()
        self._question, self._conversation.refusal, self._has_pointed = None, "", False
        self.offer("")

    def recall(self, step: int) -> None:
        self.entry.set_line(self._history.recall(step, self.entry.value))

    def cycle(self, step: int) -> None:
        """Move the focus to the next pane, or with -1 to the previous one."""
        self._go_to(self.focus.next_pane(step))

    def toggle(self, name: str) -> None:
        """Go to the named pane, or leave it if it has the focus and may be covering the others."""
        pane = self.focus.active
        if pane and pane.name == name and pane.slot in ("side", "page"):
            name = ENTRY_LINE
        self._attempt(partial(self._carry_out, ShowPane(name)))

    def _go_to(self, pane: Pane | None, request: PaneRequest | None = None) -> None:
        self.focus.active = pane
        if pane and pane.is_searched and self.entry.is_refused:
            self.entry.set_line("")
        self.update_panes(preview=False)
        if pane:
            pane.open(request)

    def leave(self) -> None:
        self._go_to(None)

    def offer(self, text: str, *, stay: bool = False) -> None:
        # Just past the limit is enough to have it refused.
        self.entry.set_line(text.expandtabs(1)[: limits.LINE_LENGTH + 1])
        if not stay:
            self.leave()

    def play(self, line: str, *, stay: bool = False) -> bool:
        if not stay:
            self.leave()
        return self._attempt(partial(self._answer, line))

    def paste(self, text: str) -> None:
        """Put pasted text in the entry line, or play it at once if it has several lines."""
        before, after = self.entry.split()
        lines = re.split(r"\r\n|\r|\n", before + text + after)
        if sum(bool(line.strip()) for line in lines) > 1:
            self.leave()
            self._attempt(partial(self._answer_pasted, lines), from_entry=True)
        else:
            self.offer("".join(lines))

    def _attempt(self, job: Job, *, from_entry: bool = False) -> bool:
        """Run a job as one exchange of the conversation, and return whether it was accepted.

        With `from_entry`, the entry line is then cleared, or marked as refused.
        """
        session, self._question = self.session, None
        self._conversation.begin()
        try:
            words, refusal = job(), ""
        except (Refusal, SaveError) as error:
            words, refusal = (), str(error)
        self._conversation.finish(words, refusal)
        self._typed_when_refused = self.entry.value
        if from_entry and refusal:
            self.entry.mark_refused()
        elif from_entry:
            self.entry.set_line("")
        if self.session is not session:
            self._show_new_game()
        return not refusal

    def _answer_typed(self, typed: str) -> Sequence[Telling]:
        line = self._line_to_play(typed)
        if typed.strip():
            self._history.remember(line)
        # A line that was made with the cursor is likely to be followed by another.
        if line.strip() and not self._has_pointed:
            self.leave()
        self._has_pointed = False
        words = self._answer(line)
        self._conversation.resume_if_freed()
        return words

    def _answer_pasted(self, lines: Sequence[str]) -> Sequence[Telling]:
        refused = self._conversation.play_pasted(lines)
        if refused:
            self.offer(refused.text)
            raise Refusal(refused.reason)
        return ()

    def _answer(self, line: str) -> Sequence[Telling]:
        reply = self._conversation.answer(line)
        if reply.request is None:
            return reply.words
        return self._carry_out(reply.request)

    def _carry_out(self, request: AppRequest) -> Sequence[Telling]:
        result = self.dispatcher.carry_out(request, self.focus)
        if isinstance(result, GoTo):
            self._go_to(result.pane, result.request)
            return ()
        if isinstance(result, Question):
            self._question = result
            return ()
        return result
