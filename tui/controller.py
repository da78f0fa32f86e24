"""The app without Textual: what each key does, which pane has the focus, and how the last line went."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Protocol

from fizzle.core import limits
from fizzle.core.corrections.resume import can_resume
from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.command import AppRequest
from fizzle.core.language.completion import complete
from fizzle.core.language.playing import searches
from fizzle.core.model.events import Said, Telling
from fizzle.core.model.game import Game
from fizzle.core.views.prompt import Prompt
from fizzle.core.wording import counted, listed
from fizzle.saves.errors import SaveError
from fizzle.saves.names import name_of
from fizzle.saves.session import Session
from fizzle.tui.feedback import Feedback, Previewer
from fizzle.tui.guide import Guide, waits_for_the_referee
from fizzle.tui.history import History
from fizzle.tui.keys import Key, find_key
from fizzle.tui.pane import Answered, Pane, View
from fizzle.tui.pane_list import PANES
from fizzle.tui.panes.dice import DicePane
from fizzle.tui.workspace import Workspace

_HISTORY = 200
_PAGE = 10


class Line(Protocol):
    """The entry line."""

    is_refused: bool

    @property
    def value(self) -> str: ...

    def mark_refused(self) -> None: ...

    def set_line(self, text: str) -> None: ...

    def split(self) -> tuple[str, str]: ...


def _plays(line: str) -> Callable[["Controller"], object]:
    return lambda controller: controller.play(line, stay=line in ("undo", "redo"))


def _hotkey(pane: type[Pane]) -> Key:
    in_footer = pane.place in ("side", "page")
    typed = pane.name if pane.place == "page" else f"show {pane.name}"
    return Key(pane.hotkey, pane.name, typed, lambda controller: controller.toggle(pane.name), in_footer)


ENTRY_KEYS = (
    Key("enter", "play the line", "", lambda controller: controller.submit(), in_footer=False),
    Key("tab", "complete or next pane", "", lambda controller: controller.tab()),
    Key("escape", "clear", "", lambda controller: controller.escape()),
    Key("up", "earlier line", "", lambda controller: controller.recall(-1), in_footer=False),
    Key("down", "later line", "", lambda controller: controller.recall(1), in_footer=False),
)
GENERAL_KEYS = (
    Key("ctrl+z", "undo", "undo", _plays("undo")),
    Key("ctrl+y", "redo", "redo", _plays("redo"), in_footer=False),
    *sorted((_hotkey(pane) for pane in PANES if pane.hotkey), key=lambda key: (len(key.names), key.names)),
    Key("f6", "craters", "craters", _plays("craters"), in_footer=False),
    Key("shift+tab", "previous pane", "", lambda controller: controller.cycle(-1), in_footer=False),
    Key("pageup", "page up", "", lambda controller: controller.page(-1), in_footer=False),
    Key("pagedown", "page down", "", lambda controller: controller.page(1), in_footer=False),
    Key("ctrl+q ctrl+c", "quit", "quit", _plays("quit")),
)
KEYS_BY_PLACE = {"Anywhere": (*ENTRY_KEYS, *GENERAL_KEYS)} | {pane.name.capitalize(): pane.keys for pane in PANES}
_ALWAYS = tuple(key._replace(while_typing=True) for key in KEYS_BY_PLACE["Anywhere"])


class Controller:
    def __init__(self, workspace: Workspace, entry: Line, welcome: Sequence[Said]) -> None:
        self.workspace = workspace
        self.entry = entry
        self.active: Pane | None = None
        """The pane with the focus, if the entry line has not got it."""
        self.has_quit = False
        self.previewer = Previewer()
        self._begin(welcome)

    @property
    def session(self) -> Session:
        return self.workspace.session

    def _begin(self, words: Sequence[Telling]) -> None:
        """Show a game that has just been opened."""
        self._history = History(entry.text for entry in self.session.record.entries[-_HISTORY:])
        self._answered = Answered(0, words)
        self._refusal: Feedback | None = None
        self._to_delete = ""
        self._guide = Guide()
        self._has_pointed = False
        self._plan: Game | None = None
        view = View(self.session.record)
        self.panes, self.dice, self.active = [pane(self, view) for pane in PANES], DicePane(view), None

    def update_panes(self, *, preview: bool = True) -> None:
        typed, workspace, record = self.entry.value, self.workspace, self.session.record
        view = View(record, self._answered, typed, game_name=workspace.name, folder=workspace.saves, keys=KEYS_BY_PLACE)
        view = view._replace(unit_in_question=self._guide.unit_in_question(record))
        if self.active and self.active.why_absent():
            self.active = None
        for pane in self.panes:
            pane.is_active = pane is self.active
            pane.update(view)
        if preview:
            self.dice.view = view = view._replace(feedback=self._feedback(typed), prompt=self._prompt())
            for pane in self.panes:
                pane.view = view

    def search_in_hand(self) -> Future[Feedback] | None:
        """The search for a route that the line in hand is waiting for, started now if need be."""
        with suppress(Refusal):
            if searches(self.session.game, line := self._reading(self.entry.value)):
                self.previewer.feedback(self.session.record, line)
                return self.previewer.work_in_hand
        return None

    def _prompt(self) -> Prompt:
        asked = self._guide.prompt(self.session.record)
        # With the focus on a pane, Enter is that pane's, so nothing that Enter would answer is asked.
        return asked._replace(question="") if self.active else asked

    def _feedback(self, typed: str) -> Feedback:
        if self._to_delete:
            return Feedback(
                typed, "asked", f"Move {self._to_delete} to the trash? `y` does, and any other line keeps it."
            )
        if self._refusal and self._refusal.line == typed:
            return self._refusal
        try:
            line = self._reading(typed)
        except Refusal as refusal:
            return Feedback(typed, "wrong", str(refusal))
        return self.previewer.feedback(self.session.record, line if typed or self.active else "")

    def _reading(self, typed: str) -> str:
        return self.active.reading(typed) if self.active else self._guide.reading(self.session.record, typed)

    def footer_keys(self) -> list[Key]:
        """At 80 columns there is room for a pane's keys or for the general ones, but not for both."""
        keys = [*ENTRY_KEYS, *GENERAL_KEYS]
        if self.active:
            keys = [
                *self.active.footer_keys(),
                ENTRY_KEYS[2]._replace(label="back"),
                *(key for key in keys if key.names == "f1"),
            ]
        return [key for key in keys if key.in_footer]

    def press(self, name: str, character: str | None) -> bool:
        """Whether the key is spent. If not, it is for the entry line to edit with."""
        typing = bool(self.entry.value)
        if self._to_delete and not typing and name in ("y", "Y"):
            self._attempt(partial(self.workspace.delete, self._to_delete))
        elif self.active and (key := find_key(self.active.keys, name, typing=typing)):
            self.update_panes(preview=False)
            key.action(self.active)
        elif key := find_key(_ALWAYS, name, typing=typing):
            self.update_panes(preview=False)
            key.action(self)
        else:
            if character and self.active and self.active.place in ("top", "log"):
                self.leave()
            return False
        return True

    def submit(self) -> None:
        typed = self.entry.value
        if self._to_delete and typed.strip().casefold() in ("", "n", "no"):
            self.escape()
        elif not typed.strip() and (tour := self.workspace.tour) and (lesson := tour.next_line(self.session.game)):
            self.offer(lesson)
        else:
            self._attempt(partial(self._answer_typed, typed), clears=True)

    def _answer_typed(self, typed: str) -> Sequence[Telling]:
        line, record = self._reading(typed), self.session.record
        if typed.strip():
            self._history.remember(line)
        # A line that was made with the cursor is likely to be followed by another.
        if line.strip() and not self._has_pointed:
            self.leave()
        self._has_pointed, was_waiting = False, waits_for_the_referee(record)
        words = self._answer(line)
        if (
            was_waiting
            and record is self.session.record
            and record.entries[-1].action == "play"
            and record.awaits_resume
            and can_resume(record)
        ):
            self._answer("resume")
        return words

    def tab(self) -> None:
        if not self.entry.is_refused and (completed := self.complete(self.entry.value)):
            self.entry.set_line(f"{completed} ")
        elif self.active and self.entry.value and not self.entry.is_refused and (word := self.active.pointed_at()):
            self.entry.set_line(f"{self.entry.value.rstrip()} {word} ")
            self._has_pointed = True
        else:
            self.cycle(1)

    def complete(self, line: str) -> str | None:
        return complete(self.session.game, line, (pane.name for pane in self.panes))

    def escape(self) -> None:
        if not (self.entry.value or self.active or self._to_delete):
            self._guide.pass_over(self.session.game)
            for pane in self.panes:
                pane.dismiss()
        self._to_delete, self._refusal = "", None
        self.entry.set_line("")
        self.leave()

    def recall(self, step: int) -> None:
        self.entry.set_line(self._history.recall(step, self.entry.value))

    def page(self, direction: int) -> None:
        (self.active or next(pane for pane in self.panes if pane.place == "log")).scroll(direction * _PAGE)

    def cycle(self, step: int) -> None:
        stops = [None, *(pane for pane in self.panes if pane.place != "page" and not pane.why_absent())]
        self.focus(stops[(stops.index(self.active) + step) % len(stops)] if self.active in stops else None)

    def toggle(self, name: str) -> None:
        covering = self.active and self.active.name == name and self.active.place in ("side", "page")
        self._attempt(partial(self._show, "dice" if covering else name))

    def focus(self, pane: Pane | None, argument: str = "") -> None:
        self.active = pane
        self.update_panes(preview=False)
        if pane:
            pane.open(argument)

    def leave(self) -> None:
        self.focus(None)

    def offer(self, text: str, *, stay: bool = False) -> None:
        self.entry.set_line(text)
        if not stay:
            self.leave()

    def play(self, line: str, *, stay: bool = False, clears: bool = False) -> bool:
        if not stay:
            self.leave()
        return self._attempt(partial(self._answer, line), clears=clears)

    def paste(self, text: str) -> None:
        before, after = self.entry.split()
        lines = re.split(r"\r\n|\r|\n", before + text + after)
        if sum(bool(line.strip()) for line in lines) > 1:
            self.leave()
            self._attempt(partial(self._play_pasted, lines), clears=True)
        else:
            self.offer(_as_typed("".join(lines)))

    def _attempt(self, job: Callable[[], Sequence[Telling]], *, clears: bool = False) -> bool:
        """Do something that may change the game or be refused, and show how it went."""
        session, entries = self.session, len(self.session.record.entries)
        words: Sequence[Telling] = ()
        self._to_delete, self._refusal, self._plan = "", None, None
        try:
            words = job()
        except (Refusal, SaveError) as error:
            self._refusal = Feedback(self.entry.value, "refused", str(error))
            if clears:
                self.entry.mark_refused()
        else:
            if clears:
                self.entry.set_line("")
        words = [*words, *(Said(notice, "grave") for notice in self.session.take_notices())]
        if self.workspace.tour:
            self.workspace.tour.keep_up(self.session, has_planned=self._plan is not None)
        if self.session is not session:
            self._begin(words)
        elif words or len(self.session.record.entries) > entries:
            self._answered = Answered(len(self.session.record.entries) - entries, words, self._plan)
        return self._refusal is None

    def _answer(self, line: str) -> Sequence[Telling]:
        """Returns the part of the answer that the record does not keep."""
        answer = self.session.play(line, in_app=True)
        if answer is None or answer.entry:
            return ()
        self._plan = answer.plan.game if answer.plan else None
        return self._carry_out(answer.request) if answer.request else answer.said

    def _carry_out(self, request: AppRequest) -> Sequence[Telling]:
        match request.action:
            case "show":
                self._show(request.argument)
            case "help" | "games" | "find":
                self._show(f"{request.action} {request.argument}".strip())
            case "delete":
                self._to_delete = name_of(self.workspace.folder.deletable(request.argument))
            case "quit":
                self.has_quit = True
            case _:
                return self.workspace.carry_out(request)
        return ()

    def _show(self, word: str) -> Sequence[Telling]:
        pane = next((pane for pane in self.panes if pane.answers_to(word)), None)
        if pane is None and word != "dice":
            names = [*(pane.name for pane in self.panes), "dice"]
            raise Refusal(
                f"There is no pane or unit named `{word}`.{did_you_mean(word, names) or f' Use {listed(names)}.'}"
            )
        if pane and (reason := pane.why_absent()):
            raise Refusal(reason)
        self.focus(pane, word)
        return ()

    def _play_pasted(self, lines: Sequence[str]) -> Sequence[Telling]:
        limits.enforce(sum(map(len, lines)), limits.SCRIPT_BYTES, "a paste holds", "characters", "Split it.")
        played, refusal = self.workspace.play_lines(lines)
        if refusal:
            self.entry.set_line(_as_typed(lines[played]))
            left = counted(sum(bool(line.strip()) for line in lines[played + 1 :]), "later line")
            raise Refusal(f"Pasted line {played + 1} was refused, and {left} not played. {refusal}")
        return ()


def _as_typed(line: str) -> str:
    # Just past the limit is enough to have it refused.
    return line.expandtabs(1)[: limits.LINE_LENGTH + 1]
