"""What the text in the entry line stands for, which depends on what the app has asked and on where the focus is."""

from typing import NamedTuple

from fizzle.core.model.record import Record
from fizzle.core.playing import Line
from fizzle.tui.control.focus import Focus
from fizzle.tui.control.lines.guide import guided_line
from fizzle.tui.control.lines.handler import LineHandler
from fizzle.tui.control.lines.states import WhichMeaning, WhichTurn


class Interpreter(NamedTuple):
    lines: LineHandler
    focus: Focus

    def would_hold(self, typed: str) -> bool:
        """Whether Enter would queue the text behind an earlier line that is still waiting, instead of playing it."""
        state = self.lines.state
        if not typed.strip() or (isinstance(state, WhichMeaning) and state.is_answer(typed)):
            return False
        return self.lines.must_wait(typed)

    def line_to_play(self, record: Record, typed: str) -> Line:
        """Return the line that Enter would play. Refuse a wrong answer to something that the app has asked."""
        state, held = self.lines.state, self.lines.held.blocks
        if isinstance(state, WhichMeaning) and state.is_answer(typed):
            return state.chosen_by(typed).command
        if isinstance(state, WhichMeaning | WhichTurn):
            return typed
        if self.focus.active:
            return self.focus.active.line_to_play(typed)
        if held and not (typed.strip() or record.game.unchecked):
            typed = held[0].filled[0]
        if self.offers_boards(typed):
            return self.lines.board_offer.line
        return guided_line(record, typed)

    def offers_boards(self, typed: str) -> bool:
        """Whether Enter would now accept the offer to add the saved terrain of the boards in the latest `map` line."""
        lines = self.lines
        is_busy = typed.strip() or self.focus.active or not lines.is_free or lines.held.blocks
        return not is_busy and bool(lines.board_offer.line)
