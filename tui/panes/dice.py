"""The Dice pane: what to roll, and how the line being typed will be read. The entry line sits under it."""

from fizzle.core.rules.pending import pending
from fizzle.tui.drawing.rows import Row, at_most, blank, wrapped
from fizzle.tui.panes.base.view import View

_MOST_ROWS = 4
_VERDICTS = {
    "good": ("✓", "good"),
    "working": ("…", "quiet"),
    "unfinished": ("…", "quiet"),
    "doubtful": ("!", "doubt"),
    "wrong": ("✗", "quiet"),
    "refused": ("✗ Refused.", "grave"),
    "asked": ("?", "notable strong"),
}


class DicePane:
    def __init__(self, view: View) -> None:
        self.view = view

    def placeholder(self) -> str:
        return " e.g. " + "   ·   ".join(self.view.prompt.examples)

    def rows(self, width: int, least: int) -> list[Row]:
        """Return the prompt, with the feedback on the line under it. If room is short, the feedback covers it."""
        prompt, feedback = self.view.prompt, self.view.feedback
        sign, style = _VERDICTS[feedback.verdict]
        asked, told = wrapped(prompt.text, width, "strong"), []
        if prompt.question:
            asked = wrapped(prompt.question, width, "question") + asked
        if feedback.text:
            told = wrapped(f"{sign} {feedback.text}", width, style)
        height = max(least, len(asked))
        if pending(self.view.record.game):
            # A row is kept for the feedback, so that typing does not shift the screen.
            height = max(least, len(asked) + 1)
        wanted = len(told)
        if self.view.typed[:1].isdigit():
            wanted += len(asked)  # Dice are being typed, so the prompt for them stays in view.
        height = max(height, min(wanted, _MOST_ROWS))
        told = at_most(told, height, width)
        asked = at_most(asked, height - len(told), width)
        return asked + blank(height - len(asked) - len(told)) + told
