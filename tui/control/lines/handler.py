"""What becomes of a line that is entered or pasted: it is played, asked about, held or refused."""

from collections.abc import Callable, Sequence
from functools import partial

from fizzle.core import limits
from fizzle.core.checks.check import Check
from fizzle.core.checks.replies import take_reply
from fizzle.core.checks.wording import warning_after
from fizzle.core.commands.requests import AppRequest
from fizzle.core.errors import Refusal
from fizzle.core.language.reading import verb_of
from fizzle.core.model.events.common import Said, Telling
from fizzle.core.playing import Line, Unclear, as_text
from fizzle.core.wording import counted
from fizzle.saves.errors import SaveError
from fizzle.tui.control.lines.board_offer import BoardOffer
from fizzle.tui.control.lines.checker import Checker
from fizzle.tui.control.lines.conversation import Conversation
from fizzle.tui.control.lines.held import Block, HeldLines
from fizzle.tui.control.lines.previewer import Previewer
from fizzle.tui.control.lines.question import Confirmation, Job, WhichMeaning
from fizzle.tui.control.lines.slow import SlowLine
from fizzle.tui.control.lines.text_input import TextInput
from fizzle.tui.games.workspace import Workspace

_ASIDES = ("status", "craters", "units", "look", "odds", "table", "rules", "help", "quit")
"""The commands that change nothing in the game, and so never wait for an earlier line."""


class LineHandler:
    """Plays the referee's lines in the order in which they were entered, and keeps any question that one raises.

    While a line waits for a choice of meaning, a check or a route search, later ones are queued in `held`. After a
    choice or a check, Enter plays them one at a time, each with its preview, so that no die goes to the wrong roll.
    """

    def __init__(
        self,
        workspace: Workspace,
        entry: TextInput,
        conversation: Conversation,
        carry_out: Callable[[AppRequest], Sequence[Telling] | Confirmation],
        on_new_game: Callable[[], None],
    ) -> None:
        self._workspace = workspace
        self._entry = entry
        self._conversation = conversation
        self._carry_out = carry_out
        self._on_new_game = on_new_game
        self.confirmation: Confirmation | None = None
        self.question: WhichMeaning | None = None
        self._checker = Checker(workspace)
        self.previewer = Previewer()
        self.slow: SlowLine | None = None
        self.held = HeldLines()
        self.board_offer = BoardOffer(workspace)
        self.is_mending = False
        """Whether a line was put back to be mended, so that the next one goes ahead of those that are held."""
        self._typed_when_refused = ""

    @property
    def check(self) -> Check | None:
        return self._checker.check

    @property
    def refusal(self) -> str:
        """Why the latest line was refused, until the referee types something else."""
        if self._typed_when_refused == self._entry.value:
            return self._conversation.refusal
        return ""

    def must_wait(self, line: str) -> bool:
        """Whether the line cannot be played now, because a route search, check, question or queued line comes first.

        `help` and `quit` wait only for a search. Other commands that change nothing wait only for a search or a check.
        """
        if self.slow:
            return True
        if self.check:
            return line.strip().casefold() not in ("help", "quit")
        if self.question and self.question.is_typed_again_as(line):
            return False
        if not self.question and (self.is_mending or not self.held.blocks):
            return False
        return not self._is_aside(line)

    def _is_aside(self, line: str) -> bool:
        verb = verb_of(line)
        return verb is not None and verb.name in _ASIDES

    def enter(self, line: Callable[[], Line]) -> None:
        """Play the line that calling `line` returns, then clear the entry line, or mark it if the line is refused."""
        is_still_mending = self.is_mending and bool(self.held.blocks) and self._is_aside(self._entry.value)
        question, typed = self.question, self._entry.value
        if question and question.is_typed_again_as(typed) and not question.is_answer(typed):
            self.question = None
        self._attempt(lambda: self._answer(line()), from_entry=True)
        self.is_mending |= is_still_mending

    def play(self, given: Line) -> bool:
        """Play a line that comes from a key or a pane, and return False if it is refused, ambiguous or queued.

        It is queued if an earlier line is waiting, though `undo` and `redo` go ahead of the queue. While a check is
        open, the line is handed to that instead, which may queue it, and only a refusal gives False.
        """
        line = self._text_of(given)
        if self.check and self.must_wait(line):
            return self._attempt(partial(self._tell_check, self.check, line))
        if line in ("undo", "redo") and not (self.question or self.slow):
            # A wrong choice can be taken back, and its line typed again, ahead of those that are held.
            self.is_mending = line == "undo"
        elif self.must_wait(line):
            self.held.add(Block([line]))
            return False
        return self._attempt(partial(self._answer, given)) and not self.question

    def _text_of(self, line: Line) -> str:
        return as_text(self._workspace.session.game, line)

    def play_as_one(self, lines: Sequence[Line]) -> None:
        """Play lines so that one undo takes them all back. If they must wait, or fail, they are queued instead."""

        def play_all() -> Sequence[Telling]:
            self._workspace.session.play_as_one(lines)
            return ()

        if self.must_wait(self._text_of(lines[0])) or not self._attempt(play_all):
            self.held.add(Block(list(map(self._text_of, lines)), first_number=1))

    def request(self, request: AppRequest) -> None:
        self._attempt(partial(self._answer_request, request))

    def confirm(self, confirmation: Confirmation) -> None:
        self._attempt(confirmation.job, from_entry=True)

    def paste(self, block: Block) -> None:
        """Play pasted lines up to the first that is refused, is ambiguous or opens a check.

        After a refusal the rest are dropped. Otherwise they are queued.
        """
        self._attempt(partial(self._answer_pasted, block), from_entry=True)

    def hold(self, block: Block) -> None:
        self.held.add(block)
        self._entry.set_line("")

    def choose(self, question: WhichMeaning) -> None:
        """Play the meaning of an ambiguous line that the typed answer picks. If it picks none, the question stays."""

        def chosen_line() -> Line:
            choice = question.chosen_by(self._entry.value)
            self.question = None
            self.offer(choice.line)  # If it is refused, it stays there to be mended.
            return choice.command

        self.enter(chosen_line)

    def answer_check(self, check: Check) -> None:
        """Act on Enter while a check, the list of the turn and units to confirm, is open. Typed text is a reply to it.

        With nothing typed, it puts down the unit that is being moved on the map, or else accepts the list.
        """
        typed = self._entry.value
        if not self.must_wait(typed):
            self.enter(lambda: typed)
        elif typed.strip():
            self._entry.set_line("")
            if not self._attempt(partial(self._tell_check, check, typed)):
                self._refuse(typed)
        elif check.carried_to:
            self._attempt(partial(self._tell_check, check, check.carried_to.name))
        else:
            self._close_check(check, accepts=True)

    def escape_check(self, check: Check) -> None:
        """Act on Esc while a check is open: deselect its unit, or else close it unconfirmed and play its line."""
        if check.picked:
            check.pick(None)
        else:
            self._close_check(check, accepts=False)

    def _tell_check(self, check: Check, line: str) -> Sequence[Telling]:
        """Apply a line to the open check as a reply, or queue it for later if it is not one. Return no words.

        `undo` takes back the last reply. If there is none, it cancels the check and returns its line for editing.
        """
        if line.strip().casefold() != "undo":
            if not take_reply(check, line):
                self.held.add(Block([line]))
        elif check.is_touched:
            check.take_back()
        else:
            self._checker.check, self.is_mending = None, True
            self.offer(check.line)
        return ()

    def _close_check(self, check: Check, *, accepts: bool) -> None:
        """Close the list of doubtful units, record its corrections, and play the line that waited for it.

        With `accepts`, the other units are confirmed where they stand, and the list opens again if the corrections
        bring more units into doubt. A line that is refused goes back to the entry line.
        """

        def close_and_play() -> Sequence[Telling]:
            self._checker.close(accepts=accepts)
            return self._after_any_search(check.line, play)

        def play() -> Sequence[Telling]:
            if accepts and self._checker.reopens_for(check):
                return ()
            return [*self._answer_unchecked(check.line), *warning_after(check, self._workspace.session.game)]

        self.is_mending = False
        if not self._attempt(close_and_play) and not self.check:
            self.is_mending = True
            self._refuse(check.line)

    def _after_any_search(self, line: Line, play: Job) -> Sequence[Telling]:
        """Call `play` and return its words, unless the line's route is still being searched for in the background.

        In that case return no words, and leave `play` for `carry_on` to call.
        """
        search = self.previewer.unfinished_search(self._workspace.session.record, line)
        if search is None:
            return play()
        self.slow = SlowLine(self._text_of(line), search, play, is_first_in_line=not self.held.blocks)
        return ()

    def carry_on(self) -> None:
        """Play the line that was waiting for a route search, if that has ended, and then those typed meanwhile."""
        slow = self.slow
        if slow is None or not slow.search.done():
            return
        self.slow = None
        was_played = self._play_late(slow.text, slow.play)
        while was_played and slow.is_first_in_line and self.held.starts_with_a_typed_line and not self._is_waiting:
            (line,) = self.held.blocks.pop(0).lines
            was_played = self._play_late(line, partial(self._answer, line))
        if self.slow:
            self.slow = self.slow._replace(is_first_in_line=slow.is_first_in_line)

    @property
    def _is_waiting(self) -> bool:
        return bool(self.slow or self.check or self.question or self.confirmation)

    def _play_late(self, line: str, play: Job) -> bool:
        """Call `play` for a line that had to wait, and return whether it was accepted.

        A refused line returns to the entry line, or to the front of the queue if something else is being typed there.
        """
        if self._attempt(play):
            return True
        if self._entry.value:
            self.held.add_first(Block([line]))
        else:
            self.is_mending = True
            self._refuse(line)
        return False

    def stop(self, slow: SlowLine) -> None:
        """Give up waiting for a search. Its line goes back to the entry line, unless another is being typed."""
        self.slow, self.is_mending = None, True
        self._attempt(lambda: [Said(f"Stopped. `{slow.text}` was not played.", "doubt")])
        if not self._entry.value:
            self.offer(slow.text)

    def _refuse(self, line: str) -> None:
        """Put a line that has just been refused back in the entry line, marked as refused, so that it can be edited."""
        self.offer(line)
        self._entry.mark_refused()
        self._typed_when_refused = self._entry.value

    def put_back(self, question: WhichMeaning) -> None:
        """Withdraw the question of what an ambiguous line means, and return that line to the entry line for editing."""
        self.question, self.is_mending = None, True
        self.offer(question.line)

    def offer(self, text: str) -> None:
        # Just past the limit is enough to have it refused.
        self._entry.set_line(text.expandtabs(1)[: limits.LINE_LENGTH + 1])

    def drop_held(self) -> None:
        self._attempt(lambda: [Said(self.held.drop(), "doubt")])

    def dismiss(self) -> None:
        """Forget the latest refusal, and withdraw a request for confirmation."""
        self.confirmation, self._conversation.refusal = None, ""

    def _attempt(self, job: Job, *, from_entry: bool = False) -> bool:
        """Run a job, keep its words or its refusal for the screen, and return whether it succeeded.

        A Refusal or SaveError is caught, and any request for confirmation is withdrawn. With `from_entry`, the entry
        line is then cleared, or marked as refused.
        """
        session, self.confirmation = self._workspace.session, None
        self._conversation.begin()
        try:
            words, refusal = job(), ""
        except (Refusal, SaveError) as error:
            words, refusal = (), str(error)
        self._conversation.finish(words, refusal)
        self._typed_when_refused = self._entry.value
        if from_entry:
            self.is_mending = bool(refusal)
            if refusal:
                self._entry.mark_refused()
            else:
                self._entry.set_line("")
        if self._workspace.session is not session:
            self._checker = Checker(self._workspace)
            self._on_new_game()
        return not refusal

    def _answer(self, line: Line) -> Sequence[Telling]:
        return self._after_any_search(line, partial(self._answer_now, line))

    def _answer_now(self, line: Line) -> Sequence[Telling]:
        if not self.check and self._checker.opens_for(self._text_of(line)):
            return ()
        return [*self._answer_unchecked(line), *self._checker.reminder]

    def _answer_unchecked(self, line: Line) -> Sequence[Telling]:
        try:
            reply = self._conversation.answer(line)
        except Unclear as unclear:
            if self.question:
                raise  # One question at a time. This is shown as a refusal, with the ways to type it.
            self.question = WhichMeaning(self._text_of(line), unclear)
            return ()
        if reply.request is not None:
            return self._answer_request(reply.request)
        return reply.words

    def _answer_request(self, request: AppRequest) -> Sequence[Telling]:
        result = self._carry_out(request)
        if isinstance(result, Confirmation):
            self.confirmation = result
            return ()
        return result

    def _answer_pasted(self, block: Block) -> Sequence[Telling]:
        stop = self._conversation.play_pasted(block.lines, partial(self._checker.opens_for, is_pasted=True))
        if stop is None:
            return ()
        line, number = block.lines[stop.position], (block.first_number or 1) + stop.position
        rest = Block(block.lines[stop.position + 1 :], number + 1)
        if stop.refusal is None:
            self.held.add_first(rest)
            return ()
        if isinstance(stop.refusal, Unclear):
            self.question = WhichMeaning(line, stop.refusal)
            self.held.add_first(rest)
            return ()
        self.offer(line)
        left = counted(len(rest.filled), "later line")
        raise Refusal(f"Pasted line {number} was refused, and {left} not played. {stop.refusal}")
