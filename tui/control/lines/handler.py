"""What becomes of a line that is entered or pasted: it is played, asked about, held or refused."""

from collections.abc import Callable, Sequence
from functools import partial

from fizzle.core import limits
from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Launch
from fizzle.core.commands.requests import AppRequest, Rewind
from fizzle.core.commands.table import Turn
from fizzle.core.errors import Refusal
from fizzle.core.language.reading import verb_of
from fizzle.core.model.events.common import Said, Telling
from fizzle.core.playing import Line, Unclear, as_text, command_in
from fizzle.core.rules.pending import pending
from fizzle.core.rules.turn_choice import TurnChoice, launching_side
from fizzle.core.wording import counted
from fizzle.saves.errors import SaveError
from fizzle.tui.control.lines.board_offer import BoardOffer
from fizzle.tui.control.lines.conversation import Conversation
from fizzle.tui.control.lines.held import Block, HeldLines
from fizzle.tui.control.lines.previewer import Previewer
from fizzle.tui.control.lines.states import (
    Confirmation,
    Job,
    Ready,
    Retyping,
    Searching,
    State,
    TextInput,
    WhichMeaning,
    WhichTurn,
)
from fizzle.tui.control.lines.turn_keeper import TurnKeeper, taken_for_granted
from fizzle.tui.games.workspace import Workspace

_ASIDES = ("status", "craters", "units", "look", "odds", "table", "rules", "help", "quit")
"""The commands that change nothing in the game, and so never wait for an earlier line."""


class LineHandler:
    """Plays the referee's lines in the order in which they were entered. `state` is what it waits for meanwhile.

    While a line waits for an answer or a route search, later ones are queued in `held`. After an answer, Enter plays
    them one at a time, each with its preview, so that no die goes to the wrong roll.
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
        self.state: State = Ready()
        self.held = HeldLines()
        self.previewer = Previewer()
        self.board_offer = BoardOffer(workspace)
        self._turns = TurnKeeper()
        self._typed_when_refused = ""

    @property
    def is_free(self) -> bool:
        return isinstance(self.state, Ready | Retyping)

    @property
    def refusal(self) -> str:
        """Why the latest line was refused, until the referee types something else."""
        if self._typed_when_refused == self._entry.value:
            return self._conversation.refusal
        return ""

    def must_wait(self, line: str) -> bool:
        """Whether the line cannot be played now, because a search, a question or a queued line comes first."""
        match self.state:
            case Searching():
                return True
            case Retyping():
                return False
            case WhichMeaning() as question:
                # Once other lines are held, one with the same verb follows them, and is no second try.
                is_a_second_try = question.is_typed_again_as(line) and not self.held.blocks
                return not (is_a_second_try or self._is_aside(line))
            case WhichTurn() as question:
                return not (question.lets_through(line) or self._is_aside(line))
        return bool(self.held.blocks) and not self._is_aside(line)

    def _is_aside(self, line: str) -> bool:
        verb = verb_of(line)
        return verb is not None and verb.name in _ASIDES

    def enter(self, line: Callable[[], Line]) -> None:
        """Play the line that calling `line` returns, then clear the entry line, or mark it if the line is refused."""
        state, typed = self.state, self._entry.value
        if isinstance(state, WhichMeaning) and state.is_typed_again_as(typed) and not state.is_answer(typed):
            self.state = Ready()
        self._attempt(lambda: self._answer(line()), from_entry=True)
        if isinstance(state, Retyping) and self.is_free and self.held.blocks and self._is_aside(typed):
            self.state = state

    def play(self, given: Line) -> bool:
        """Play a line that comes from a key or a pane, and return False if it is refused, ambiguous or queued.

        It is queued if an earlier line is waiting, though `undo` and `redo` go ahead of the queue.
        """
        line = self._text_of(given)
        if line in ("undo", "redo") and (self.is_free or isinstance(self.state, Confirmation)):
            # A wrong choice can be taken back, and its line typed again, ahead of those that are held.
            self.state = Retyping() if line == "undo" else Ready()
        elif self.must_wait(line):
            self.held.add(Block([line]))
            return False
        return self._attempt(partial(self._answer, given)) and not isinstance(self.state, WhichMeaning)

    def _text_of(self, line: Line) -> str:
        return as_text(self._workspace.session.game, line)

    def play_as_one(self, lines: Sequence[Line]) -> None:
        """Play a stroke's lines so that one undo takes them all back. If they must wait, or fail, they are queued."""
        self.retry_strokes()
        if self.must_wait(self._text_of(lines[0])) or not self._attempt(partial(self._play_stroke, lines)):
            self.held.add(Block(list(map(self._text_of, lines)), first_number=1, is_stroke=True))

    def _play_stroke(self, lines: Sequence[Line]) -> Sequence[Telling]:
        self._workspace.session.play_as_one(lines)
        return ()

    def retry_strokes(self) -> bool:
        """Play the strokes at the front of the queue, up to one that fails again. Return whether any was tried."""
        held, has_tried = self.held, False
        while self.is_free and held.starts_with_a_stroke:
            has_tried = True
            if not self._attempt(partial(self._play_stroke, held.blocks[0].lines)):
                break
            del held.blocks[0]
        return has_tried

    def save_last_strokes(self) -> list[Said]:
        """Play every queued stroke, whatever it waits for. Return the lines of any that fail, to be typed again."""
        words = []
        for block in (block for block in self.held.blocks if block.is_stroke):
            try:
                self._play_stroke(block.lines)
            except (Refusal, SaveError) as error:
                words.append(Said(f"{error} This stroke is not in the game: {'; '.join(block.lines)}", "grave"))
        return words

    def request(self, request: AppRequest) -> None:
        self._attempt(partial(self._answer_request, request))

    def confirm(self, confirmation: Confirmation) -> None:
        self._attempt(confirmation.job, from_entry=True)

    def paste(self, block: Block) -> None:
        """Play pasted lines up to the first that is refused or ambiguous.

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
            self.state = Ready()
            self.offer(choice.line)  # If it is refused, it stays there to be mended.
            return choice.command

        self.enter(chosen_line)

    def step_turn(self, question: WhichTurn, step: int) -> None:
        self.state = question._replace(choice=question.choice.later() if step > 0 else question.choice.earlier())

    def name_turn(self, question: WhichTurn) -> bool:
        """Act on Enter if the typed text, or none, answers which turn it is. Return whether it did."""
        typed = self._entry.value
        if typed.strip().casefold() == "r":
            self.offer("ready all")
            return False
        try:
            choice = question.answered_by(typed)
        except Refusal as refusal:
            self._conversation.refusal, self._typed_when_refused = str(refusal), typed
            self._entry.mark_refused()
            return True
        if choice:
            self._entry.set_line("")
            self._launch_in(question, choice.commands)
        return choice is not None

    def _launch_in(self, question: WhichTurn, turns: Sequence[Line]) -> None:
        def play() -> Sequence[Telling]:
            self._workspace.session.play_as_one(turns)
            return self._launch_now(question)

        self.state = Ready()
        self._play_late(self._text_of(question.line), play)

    def _launch_now(self, question: WhichTurn) -> Sequence[Telling]:
        """Play the launch that waited, now that the game is in the turn that the referee named."""
        self.state = Ready()
        self._turns.vouch(self._workspace.session.game, question.choice.side)
        return self._after_any_search(question.line, partial(self._answer_as_it_is, question.line))

    def asks_the_turn_for(self, command: Command | None) -> TurnChoice | None:
        if isinstance(command, Launch) and self.is_free and not self._workspace.tour:
            return self._turns.question_for(self._workspace.session.record, command)
        return None

    def _after_any_search(self, line: Line, play: Job) -> Sequence[Telling]:
        """Call `play` and return its words, unless the line's route is still being searched for in the background.

        In that case return no words, and leave `play` for `carry_on` to call.
        """
        search = self.previewer.unfinished_search(self._workspace.session.record, line)
        if search is None or not self.is_free:
            return play()
        self.state = Searching(self._text_of(line), search, play, is_first_in_line=not self.held.blocks)
        return ()

    def carry_on(self) -> None:
        """Play the line that was waiting for a route search, if that has ended, and then those typed meanwhile."""
        slow = self.state
        if not (isinstance(slow, Searching) and slow.search.done()):
            return
        self.state = Ready()
        was_played = self._play_late(slow.text, slow.play)
        while was_played and slow.is_first_in_line and self.held.starts_with_a_typed_line and self.is_free:
            (line,) = self.held.blocks.pop(0).lines
            was_played = self._play_late(line, partial(self._answer, line))
        if isinstance(self.state, Searching):
            self.state = self.state._replace(is_first_in_line=slow.is_first_in_line)

    def _play_late(self, line: str, play: Job) -> bool:
        """Call `play` for a line that had to wait, and return whether it was accepted.

        A refused line returns to the entry line, or to the front of the queue if something else is being typed there.
        """
        if self._attempt(play):
            return True
        if self._entry.value:
            self.held.add_first(Block([line]))
        else:
            self.state = Retyping()
            self._refuse(line)
        return False

    def stop(self, slow: Searching) -> None:
        """Give up waiting for a search. Its line goes back to the entry line, unless another is being typed."""
        self.state = Retyping()
        self._attempt(lambda: [Said(f"Stopped. `{slow.text}` was not played.", "doubt")])
        if not self._entry.value:
            self.offer(slow.text)

    def _refuse(self, line: str) -> None:
        """Put a line that has just been refused back in the entry line, marked as refused, so that it can be edited."""
        self.offer(line)
        self._entry.mark_refused()
        self._typed_when_refused = self._entry.value

    def put_back(self, question: WhichMeaning | WhichTurn) -> None:
        self.state = Retyping()
        self.offer(self._text_of(question.line))

    def offer(self, text: str) -> None:
        # Just past the limit is enough to have it refused.
        self._entry.set_line(text.expandtabs(1)[: limits.LINE_LENGTH + 1])

    def drop_held(self) -> None:
        self._attempt(lambda: [Said(self.held.drop(), "doubt")])

    def dismiss(self) -> None:
        self._conversation.refusal = ""
        if isinstance(self.state, Confirmation):
            self.state = Ready()

    def _attempt(self, job: Job, *, from_entry: bool = False) -> bool:
        """Run a job, keep its words or its refusal for the screen, and return whether it succeeded.

        A Refusal or SaveError is caught, and any request for confirmation is withdrawn. With `from_entry`, the entry
        line is then cleared, or marked as refused.
        """
        session = self._workspace.session
        self.dismiss()
        self._conversation.begin()
        try:
            words, refusal = job(), ""
        except (Refusal, SaveError) as error:
            words, refusal = (), str(error)
        self._conversation.finish(words, refusal)
        self._typed_when_refused = self._entry.value
        if from_entry:
            if self.is_free:
                self.state = Retyping() if refusal else Ready()
            if refusal:
                self._entry.mark_refused()
            else:
                self._entry.set_line("")
        if self._workspace.session is not session:
            self._turns = TurnKeeper()
            self._on_new_game()
        return not refusal

    def _answer(self, line: Line) -> Sequence[Telling]:
        session, asked = self._workspace.session, self.state
        game, command = session.game, command_in(session.game, line)
        self._turns.note(game, command)
        if choice := self.asks_the_turn_for(command):
            self.state = WhichTurn(line, choice)
            return ()
        if command == Rewind("undo") and (restored := self._workspace.take_back()):
            return restored
        words = self._after_any_search(line, partial(self._answer_as_it_is, line))
        if isinstance(asked, WhichTurn) and session.game is not game:
            if isinstance(command, Turn):
                return [*words, *self._launch_now(asked)]
            self.state = asked.in_game(session.game)
            return words
        if isinstance(command, Launch) and session.game is not game and not (pending(game) or self._workspace.tour):
            self._turns.vouch(game, launching_side(game, command))
            return [*words, *taken_for_granted(game)]
        return words

    def _answer_as_it_is(self, line: Line) -> Sequence[Telling]:
        try:
            reply = self._conversation.answer(line)
        except Unclear as unclear:
            if not self.is_free:
                raise  # One question at a time. This is shown as a refusal, with the ways to type it.
            self.state = WhichMeaning(self._text_of(line), unclear)
            return ()
        if reply.request is not None:
            return self._answer_request(reply.request)
        return reply.words

    def _answer_request(self, request: AppRequest) -> Sequence[Telling]:
        result = self._carry_out(request)
        if isinstance(result, Confirmation):
            self.state = result
            return result.words
        return result

    def _answer_pasted(self, block: Block) -> Sequence[Telling]:
        stop = self._conversation.play_pasted(block.lines)
        if stop is None:
            return ()
        line, number = block.lines[stop.position], (block.first_number or 1) + stop.position
        rest = Block(block.lines[stop.position + 1 :], number + 1)
        if isinstance(stop.refusal, Unclear):
            self.state = WhichMeaning(line, stop.refusal)
            self.held.add_first(rest)
            return ()
        self.offer(line)
        left = counted(len(rest.filled), "later line")
        raise Refusal(f"Pasted line {number} was refused, and {left} not played. {stop.refusal}")
