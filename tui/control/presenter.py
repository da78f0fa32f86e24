"""Handing the panes what they show: the game, the latest answer, the prompt and the feedback on the typed line."""

from fizzle.core.errors import Refusal
from fizzle.core.playing import Line, as_text, command_in
from fizzle.tui.control.general_keys import KEYS_BY_PANE
from fizzle.tui.control.interpreter import Interpreter
from fizzle.tui.control.lines.conversation import Conversation
from fizzle.tui.control.lines.guide import guided_prompt
from fizzle.tui.control.lines.handler import LineHandler
from fizzle.tui.control.lines.states import Confirmation, Searching, WhichMeaning, WhichTurn
from fizzle.tui.games.workspace import Workspace
from fizzle.tui.panes.base.view import Asking, Feedback, View
from fizzle.tui.panes.dice import DicePane


class Presenter:
    def __init__(self, workspace: Workspace, conversation: Conversation) -> None:
        self._workspace = workspace
        self._conversation = conversation
        self.dice = DicePane(View(workspace.session.record))

    def update_panes(self, interpreter: Interpreter, typed: str, *, preview: bool) -> None:
        lines, focus = interpreter
        workspace, record = self._workspace, self._workspace.session.record
        view = View(record, self._conversation.answered, game_name=workspace.name, folder=workspace.saves)
        view = view._replace(keys=KEYS_BY_PANE, codes=workspace.table_page.codes)
        view = view._replace(advice=self._conversation.advice)
        # An answer is not something for a pane to search for.
        if not isinstance(lines.state, Confirmation | WhichMeaning):
            view = view._replace(typed=typed)
        focus.hand_out(view)
        if not preview:
            return
        prompt = lines.state.prompt if isinstance(lines.state, WhichTurn) else guided_prompt(record)
        feedback = self._feedback(interpreter, typed)
        self.dice.view = view._replace(feedback=feedback, prompt=prompt, asking=_asking(lines, typed))
        for pane in focus.panes:
            pane.view = self.dice.view

    def _feedback(self, interpreter: Interpreter, typed: str) -> Feedback:
        lines, record = interpreter.lines, self._workspace.session.record
        state = lines.state
        if isinstance(state, Searching):
            return Feedback("working", f"Finding the safest route for `{state.text}`. Esc stops.")
        if isinstance(state, Confirmation):
            return Feedback("asked", state.text)
        if lines.refusal:
            return Feedback("refused", lines.refusal)
        if isinstance(state, WhichTurn) and not state.is_interrupted_by(typed):
            return Feedback("unfinished", f"Then: `{as_text(record.game, state.line)}`. Esc takes it back.")
        if interpreter.offers_boards(typed):
            return Feedback("asked", lines.board_offer.text)
        if interpreter.would_hold(typed):
            return Feedback("unfinished", "Enter holds this line, as an earlier one is not yet played.")
        if lines.held.blocks and not typed and lines.is_free and lines.held.blocks[0].first_number:
            return lines.previewer.feedback(record, tuple(lines.held.blocks[0].lines))
        line: Line = ""
        if typed or interpreter.focus.active or lines.held.blocks:
            try:
                line = interpreter.line_to_play(record, typed)
            except Refusal as refusal:
                return Feedback("wrong", str(refusal))
        feedback = lines.previewer.feedback(record, line)
        if feedback.verdict == "wrong" and lines.asks_the_turn_for(command_in(record.game, line)):
            return Feedback("asked", f"Enter asks which turn it is. As things stand: {feedback.text}")
        return feedback


def _asking(lines: LineHandler, typed: str) -> Asking:
    if isinstance(lines.state, WhichMeaning):
        held = ""
        if lines.held.blocks:
            held = f"Held until you choose: {lines.held}."
        return Asking(lines.state.text, lines.state.choices, held)
    if isinstance(lines.state, WhichTurn):
        return Asking(held=f"Held: {lines.held}." if lines.held.blocks else "", is_about_the_turn=True)
    if not lines.held.blocks:
        return Asking()
    if isinstance(lines.state, Searching):
        return Asking(held=f"Next: {lines.held}.")
    if typed:
        return Asking(held=f"Held: {lines.held}.")
    if lines.held.blocks[1:]:
        return Asking(held=f"Held: {lines.held}. Enter plays the first. Esc drops them all.")
    return Asking(held=f"Held: {lines.held}. Enter to play, Esc to drop.")
