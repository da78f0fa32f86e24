"""The Dice pane: what to roll, and how the line being typed will be read. The entry line sits under it."""

from fizzle.core.playing import Choice
from fizzle.core.rules.pending import pending
from fizzle.tui.drawing.rows import Row, Span, at_most, blank, wrapped
from fizzle.tui.panes.base.view import View

_HOW_TO_CHOOSE = "Type the letter of the one you meant, then Enter. Esc lets you edit the line."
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


def _choice_rows(letter: str, choice: Choice, width: int) -> list[Row]:
    label = f"  {letter}  "
    room = width - len(label)
    rows = wrapped(f"`{choice.line}`  {choice.meaning}", room)
    if len(rows) > 1:
        rows = at_most(wrapped(f"`{choice.line}`", room), 1, room) + at_most(wrapped(choice.meaning, room), 1, room)
    return [[Span(label, "notable strong"), *rows[0]], *([Span(" " * len(label)), *row] for row in rows[1:])]


class DicePane:
    def __init__(self, view: View) -> None:
        self.view = view

    def placeholder(self) -> str:
        if self.view.asking.choices:
            return " type " + " or ".join(self.view.asking.choices)
        if self.view.asking.held:
            return ""
        return " e.g. " + "   ·   ".join(self.view.prompt.examples)

    def rows(self, width: int, least: int) -> list[Row]:
        """Return the rows above the entry line: the question about an ambiguous line, or else the prompt.

        They include the feedback on what is typed, and any notice of lines that wait to be played. The prompt and its
        feedback take at least `least` rows.
        """
        asking, held = self.view.asking, []
        if asking.held:
            held = wrapped(asking.held, width, "question")
        if not asking.choices:
            return held + self._prompt_rows(width, least)
        rows = at_most(wrapped(f"? {asking.text}", width, "question"), _MOST_ROWS, width)
        for letter, choice in asking.choices.items():
            rows += _choice_rows(letter, choice, width)
        told = self._feedback_rows(width) or wrapped(_HOW_TO_CHOOSE, width, "strong")
        return rows + held + at_most(told, 2, width)

    def _feedback_rows(self, width: int) -> list[Row]:
        feedback = self.view.feedback
        if not feedback.text:
            return []
        sign, style = _VERDICTS[feedback.verdict]
        return wrapped(f"{sign} {feedback.text}", width, style)

    def _prompt_rows(self, width: int, least: int) -> list[Row]:
        """Return the prompt and, under it, the feedback on the typed line, in at least `least` rows.

        If room is short, the feedback covers the prompt.
        """
        prompt = self.view.prompt
        asked, told = wrapped(prompt.text, width, "strong"), self._feedback_rows(width)
        height = max(least, len(asked))
        if pending(self.view.record.game) or self.view.asking.is_about_the_turn:
            # A row is kept for the feedback, so that typing does not shift the screen.
            height = max(least, len(asked) + 1)
        wanted = len(told)
        if self.view.typed[:1].isdigit() or self.view.asking.held or self.view.asking.is_about_the_turn:
            wanted += len(asked)  # The prompt is being answered, so it stays in view.
        height = max(height, min(wanted, _MOST_ROWS))
        told = at_most(told, height - len(asked) if self.view.asking.is_about_the_turn else height, width)
        asked = at_most(asked, height - len(told), width)
        return asked + blank(height - len(asked) - len(told)) + told
