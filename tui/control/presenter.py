"""Handing the panes what they show: the game, the latest answer, the prompt and the feedback on the typed line."""

from fizzle.core.checks.check import Check
from fizzle.core.checks.replies import read_reply
from fizzle.core.checks.wording import check_prompt, foretold
from fizzle.core.errors import Refusal
from fizzle.core.playing import Line
from fizzle.core.views.prompt import Prompt
from fizzle.tui.control.general_keys import KEYS_BY_PANE
from fizzle.tui.control.interpreter import Interpreter
from fizzle.tui.control.lines.conversation import Conversation
from fizzle.tui.control.lines.guide import guided_prompt
from fizzle.tui.control.lines.handler import LineHandler
from fizzle.tui.games.workspace import Workspace
from fizzle.tui.panes.base.view import Asking, Feedback, View
from fizzle.tui.panes.dice import DicePane


class Presenter:
    def __init__(self, workspace: Workspace, conversation: Conversation) -> None:
        self._workspace = workspace
        self._conversation = conversation
        self.dice = DicePane(View(workspace.session.record))

    def update_panes(self, interpreter: Interpreter, typed: str, *, preview: bool) -> None:
        """Hand the panes the game as it stands. With `preview`, add the prompt and the feedback on the typed line."""
        lines, focus = interpreter
        workspace, record = self._workspace, self._workspace.session.record
        view = View(record, self._conversation.answered, game_name=workspace.name, folder=workspace.saves)
        view = view._replace(keys=KEYS_BY_PANE, check=lines.check, codes=workspace.table_page.codes)
        view = view._replace(advice=self._conversation.advice)
        if not (lines.confirmation or lines.question):  # An answer is not something for a pane to search for.
            view = view._replace(typed=typed)
        focus.hand_out(view)
        if not preview:
            return
        if lines.check and focus.active and focus.active.slot != "main":
            prompt = Prompt("The list is waiting. Esc goes back to it.", check_prompt(lines.check).examples)
        elif lines.check:
            prompt = check_prompt(lines.check)
        else:
            prompt = guided_prompt(record)
        feedback = self._feedback(interpreter, typed)
        self.dice.view = view._replace(feedback=feedback, prompt=prompt, asking=_asking(lines, typed))
        for pane in focus.panes:
            pane.view = self.dice.view

    def _feedback(self, interpreter: Interpreter, typed: str) -> Feedback:
        lines, record = interpreter.lines, self._workspace.session.record
        if lines.slow:
            return Feedback("working", f"Finding the safest route for `{lines.slow.text}`. Esc stops.")
        if lines.confirmation:
            return Feedback("asked", lines.confirmation.text)
        if lines.refusal:
            return Feedback("refused", lines.refusal)
        if lines.check:
            return _feedback_in_check(lines.check, typed)
        if interpreter.offers_boards(typed):
            return Feedback("asked", lines.board_offer.text)
        if interpreter.would_hold(typed):
            return Feedback("unfinished", "Enter holds this line, as an earlier one is not yet played.")
        if lines.held.blocks and not (typed or lines.question) and lines.held.blocks[0].first_number:
            return lines.previewer.feedback(record, tuple(lines.held.blocks[0].lines))
        line: Line = ""
        if typed or interpreter.focus.active or lines.held.blocks:
            try:
                line = interpreter.line_to_play(record, typed)
            except Refusal as refusal:
                return Feedback("wrong", str(refusal))
        return lines.previewer.feedback(record, line)


def _feedback_in_check(check: Check, typed: str) -> Feedback:
    if not typed.strip():
        return Feedback()
    try:
        reply = read_reply(check, typed)
        if reply is None:
            return Feedback("unfinished", "If this is not about the list, Enter holds it until the list is settled.")
        said = foretold(check, reply)
    except Refusal as refusal:
        return Feedback("wrong", str(refusal))
    if said.tone == "doubt":
        return Feedback("doubtful", said.text)
    return Feedback("good", said.text)


def _asking(lines: LineHandler, typed: str) -> Asking:
    """Return what the Dice pane shows of an ambiguous line's possible meanings, and of any lines queued to play."""
    if lines.question:
        held = ""
        if lines.held.blocks:
            held = f"Held until you choose: {lines.held}."
        return Asking(lines.question.text, lines.question.choices, held)
    if not lines.held.blocks:
        return Asking()
    if lines.slow:
        return Asking(held=f"Next: {lines.held}.")
    if lines.check:
        return Asking(held=f"Held until the list is settled: {lines.held}.")
    if typed:
        return Asking(held=f"Held: {lines.held}.")
    if lines.held.blocks[1:]:
        return Asking(held=f"Held: {lines.held}. Enter plays the first. Esc drops them all.")
    return Asking(held=f"Held: {lines.held}. Enter to play, Esc to drop.")
