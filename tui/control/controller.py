"""The app without Textual: what each key, click and paste does."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from fizzle.core import limits
from fizzle.core.commands.requests import AppRequest, PaneRequest, ShowPane
from fizzle.core.language.completion import complete
from fizzle.core.language.reading import is_one_rollers_message
from fizzle.core.model.events.common import Said, Telling
from fizzle.core.playing import Line, as_text
from fizzle.saves.session import Session
from fizzle.tui.control.dispatch import Dispatcher, GoTo
from fizzle.tui.control.focus import ENTRY_LINE, Focus
from fizzle.tui.control.general_keys import KEYS_ANYWHERE
from fizzle.tui.control.interpreter import Interpreter
from fizzle.tui.control.lines.conversation import Conversation
from fizzle.tui.control.lines.handler import LineHandler
from fizzle.tui.control.lines.held import Block
from fizzle.tui.control.lines.states import Confirmation, Searching, TextInput, WhichMeaning, WhichTurn
from fizzle.tui.control.presenter import Presenter
from fizzle.tui.files import finished_file_name
from fizzle.tui.games.workspace import Workspace
from fizzle.tui.panes.base.keys import Key, find_key
from fizzle.tui.panes.base.pane import Pane
from fizzle.tui.panes.base.view import View

_HISTORY = 200


class History:
    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._lines = list(lines)
        self._recalled: int | None = None
        self._unfinished = ""

    def remember(self, line: str) -> None:
        self._recalled = None
        if line not in self._lines[-1:]:
            self._lines.append(line)

    def recall(self, step: int, typed: str) -> str:
        """Step back (-1) or forward (1), and return the line there. After the latest comes what was being typed."""
        if self._recalled is None:
            self._recalled, self._unfinished = len(self._lines), typed
        self._recalled = max(0, self._recalled + step)
        if self._recalled < len(self._lines):
            return self._lines[self._recalled]
        self._recalled = None
        return self._unfinished


class Controller:
    """Routes each key to the open question, the focused pane, the general keys or the entry line, in that order."""

    def __init__(self, workspace: Workspace, entry: TextInput, welcome: Sequence[Said]) -> None:
        self.workspace = workspace
        self.entry = entry
        conversation = Conversation(workspace, welcome)
        self.dispatcher = Dispatcher(workspace, conversation)
        self._presenter = Presenter(workspace, conversation)
        self.dice = self._presenter.dice
        self._lines = LineHandler(workspace, entry, conversation, self._carry_out, self._show_new_game)
        self._has_pointed = False
        """Whether Tab has added the map's cursor to the line being typed."""
        self._show_new_game()

    @property
    def session(self) -> Session:
        return self.workspace.session

    def _show_new_game(self) -> None:
        record = self.session.record
        self._history = History(entry.text for entry in record.entries[-_HISTORY:] if entry.text != "check")
        self.focus = Focus(self, View(record))
        self._interpreter = Interpreter(self._lines, self.focus)

    def update_panes(self, *, preview: bool = True) -> None:
        self._presenter.update_panes(self._interpreter, self.entry.value, preview=preview)

    def carry_on(self) -> None:
        self._lines.carry_on()

    def press(self, name: str, character: str | None) -> bool:
        """Act on a key, and return whether it was used. An unused key is for editing the entry line."""
        self.carry_on()
        if name == "enter" and self._lines.retry_strokes() and not self.entry.value:
            return True
        if self._answer_question(name):
            return True
        pane = self.focus.active
        if pane and character and self._give_character(pane, character):
            return True
        if pane and self._use_key(pane, pane.keys_now(), name):
            return True
        if find_key(KEYS_ANYWHERE, name, typing=False):
            self.finish()
        if self._use_key(self, KEYS_ANYWHERE, name):
            return True
        if character and pane and pane.slot in ("top", "log"):
            self.leave()
        return False

    def _give_character(self, pane: Pane, character: str) -> bool:
        self.update_panes(preview=False)
        typed = self.entry.value
        if self.entry.is_refused:
            typed = ""
        return pane.take_character(typed, character)

    def finish(self) -> None:
        if self.focus.active:
            self.focus.active.finish()

    def wind_up(self) -> list[Said]:
        """Save all that has been accepted, as the referee leaves, and return any warnings."""
        self.dispatcher.has_quit = True
        self.finish()
        return [*self._lines.save_last_strokes(), *self.workspace.secure()]

    def _answer_question(self, key: str) -> bool:
        typed, lines = self.entry.value, self._lines
        backs_out = key == "ctrl+z" or (key == "escape" and not typed and not self.focus.active)
        match lines.state:
            case Searching() as slow if key in ("escape", "ctrl+z"):
                lines.stop(slow)
            case Confirmation() as confirmation if key == "enter" and confirmation.is_accepted_by(typed):
                lines.confirm(confirmation)
            case Confirmation() as confirmation if key == "enter" and confirmation.is_declined_by(typed):
                self.escape()
            case WhichTurn() as question if key in ("left", "right") and not (typed or self.focus.active):
                lines.step_turn(question, 1 if key == "right" else -1)
            case WhichMeaning() | WhichTurn() if key == "enter":
                self.leave()
                self.submit()
            case WhichMeaning() | WhichTurn() as question if backs_out:
                self.leave()
                lines.put_back(question)
            case _:
                return False
        return True

    def _use_key(self, owner: object, keys: Sequence[Key], name: str) -> bool:
        key = find_key(keys, name, typing=bool(self.entry.value))
        if key:
            self.update_panes(preview=False)
            key.action(owner)
        return key is not None

    def click(self, pane: Pane | None, x: int, y: int) -> None:
        self.finish()
        self.focus.active = pane
        if pane and x >= 0 and y >= 0:
            pane.click(x, y)

    def submit(self) -> None:
        """Act on Enter: answer the open question, play the typed line, or queue it behind one that waits.

        With nothing typed, it accepts the guess, plays the first queued line, or fills in the demo's next line.
        """
        lines, tour, state = self._lines, self.workspace.tour, self._lines.state
        if isinstance(state, WhichTurn) and lines.name_turn(state):
            return
        typed = self.entry.value
        if self._interpreter.would_hold(typed):
            self._history.remember(typed)
            lines.hold(Block([typed]))
        elif isinstance(state, WhichMeaning) and state.is_answer(typed):
            lines.choose(state)
        elif isinstance(state, WhichMeaning | Searching) and not typed.strip():
            return
        elif self.session.game.unchecked and not typed.strip():
            self._accept_the_blast()
        elif lines.held.blocks and not typed.strip():
            self._play_held(lines.held.blocks.pop(0))
        elif tour and not typed.strip() and (lesson := tour.next_line(self.session.game)):
            self.offer(lesson)
        else:
            if not typed.strip():
                self.focus.check.dismiss()
            lines.enter(partial(self._take_line, typed))

    def _accept_the_blast(self) -> None:
        """Confirm the guess for the blast that waits. If some of it is not yet in view, show that first."""
        if self.focus.check.has_more and self.focus.active is None:
            self.focus.check.page(1)
        else:
            self._lines.enter(partial(self._take_line, ""))

    def _play_held(self, block: Block) -> None:
        if block.first_number:
            self._lines.paste(block)
        else:
            self.offer(block.lines[0])
            self._lines.enter(partial(self._take_line, block.lines[0]))

    def _take_line(self, typed: str) -> Line:
        """Return the command line that the typed text stands for, and add it to the history for Up and Down.

        The focus returns to the entry line, unless the line is blank or Tab added the map's cursor to it.
        """
        line = self._interpreter.line_to_play(self.session.record, typed)
        text = as_text(self.session.game, line)
        if typed.strip():
            self._history.remember(text)
        # A line that was made with the cursor is likely to be followed by another.
        if text.strip() and not self._has_pointed:
            self.leave()
        self._has_pointed = False
        return line

    def tab(self) -> None:
        """Act on Tab: complete the typed word, or else append what the pane's cursor is on, or else end the word.

        With nothing typed, it changes pane. A terminal may send a pasted tab as this key, so it never joins two words.
        """
        typed = "" if self.entry.is_refused else self.entry.value
        pane, completed = self.focus.active, self.complete(typed)
        if completed:
            self.entry.set_line(f"{completed} ")
        elif typed and pane and pane.pointed_at():
            self.entry.set_line(f"{typed.rstrip()} {pane.pointed_at()} ")
            self._has_pointed = True
        elif typed and not (pane and pane.is_searched):
            self.entry.set_line(f"{typed.rstrip()} ")
        else:
            self.cycle(1)

    def complete(self, line: str) -> str | None:
        state = self._lines.state
        if isinstance(state, Confirmation) or (isinstance(state, WhichMeaning) and state.is_answer(line)):
            return None
        command, _, typed = line.partition(" ")
        if command.casefold() == "load" and (file_name := finished_file_name(typed)):
            return f"{command} {file_name}"
        return complete(self.session.game, line, (pane.name for pane in self.focus.panes))

    def escape(self) -> None:
        """Act on Esc: clear the entry line, and give it the focus.

        With nothing to clear, it drops the queued lines, or dismisses any offer.
        """
        has_nothing_to_clear = not (
            self.entry.value or self.focus.active or isinstance(self._lines.state, Confirmation)
        )
        if has_nothing_to_clear and self._lines.held.blocks:
            self._lines.drop_held()
        elif has_nothing_to_clear:
            self._lines.board_offer.withdraw()
            for pane in self.focus.panes:
                pane.dismiss()
        self._lines.dismiss()
        self._has_pointed = False
        self.offer("")

    def recall(self, step: int) -> None:
        self.entry.set_line(self._history.recall(step, self.entry.value))

    def cycle(self, step: int) -> None:
        self._go_to(self.focus.next_pane(step))

    def toggle(self, name: str) -> None:
        """Focus the named pane. If it is a side pane or a page that has the focus already, go to the entry line."""
        pane = self.focus.active
        if pane and pane.name == name and pane.slot in ("side", "page"):
            name = ENTRY_LINE
        self._lines.request(ShowPane(name))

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
        self._lines.offer(text)
        if not stay:
            self.leave()

    def play(self, line: Line, *, stay: bool = False) -> bool:
        if not stay:
            self.leave()
        return self._lines.play(line)

    def play_as_one(self, lines: Sequence[Line]) -> None:
        self._lines.play_as_one(lines)

    def paste(self, text: str) -> None:
        """Put pasted text in the entry line, even a dice roller's message of several lines.

        Any other paste of several lines is held, so that the referee sees what it will do before Enter plays it.
        """
        self.finish()
        before, after = self.entry.split()
        block = Block(re.split(r"\r\n|\r|\n", before + text + after), first_number=1)
        if len(block.filled) < 2:
            self.offer("".join(block.lines))
        elif len(text) < limits.LINE_LENGTH and is_one_rollers_message(self.session.game, block.filled):
            self.offer(" ".join(block.filled))
        else:
            self.leave()
            self._lines.hold(block)

    def _carry_out(self, request: AppRequest) -> Sequence[Telling] | Confirmation:
        result = self.dispatcher.carry_out(request, self.focus)
        if isinstance(result, GoTo):
            self.update_panes(preview=False)  # The request may have made the pane appear.
            self._go_to(result.pane, result.request)
            return result.words
        return result
