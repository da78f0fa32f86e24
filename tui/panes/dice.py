"""The Dice pane: what to roll, and how the line being typed will be read. The entry line sits under it."""

from fizzle.core.rules.pending import pending
from fizzle.tui.pane import View
from fizzle.tui.rows import Row, at_most, blank, wrapped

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
        """The prompt, and under it the feedback on the line. The feedback covers the prompt if it must."""
        prompt, feedback = self.view.prompt, self.view.feedback
        sign, style = _VERDICTS[feedback.verdict]
        asked = wrapped(prompt.question, width, "doubt") if prompt.question else []
        asked += wrapped(prompt.text, width, "strong")
        told = wrapped(f"{sign} {feedback.text}", width, style) if feedback.text else []
        # While anything waits, a row is kept for the feedback, so that typing does not shift the screen.
        height = max(least, len(asked) + 1 if pending(self.view.record.game) else len(asked))
        wanted = len(asked) + len(told) if self.view.typed[:1].isdigit() else len(told)
        height = max(height, min(wanted, _MOST_ROWS))
        told = at_most(told, height, width)
        asked = at_most(asked, height - len(told), width)
        return asked + blank(height - len(asked) - len(told)) + told
