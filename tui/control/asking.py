"""What the Dice pane says about an open question, and about the lines that are held behind it."""

from fizzle.tui.control.line_handler import LineHandler
from fizzle.tui.control.question import could_mean
from fizzle.tui.panes.base.view import Asking


def asking(lines: LineHandler, typed: str) -> Asking:
    if lines.question:
        text = f"{could_mean(lines.question.ambiguous)} Type a letter, then Enter. Esc to mend it."
        held = ""
        if lines.held.blocks:
            held = f"Held until you choose: {lines.held}."
        return Asking(text, lines.question.choices, held)
    if not lines.held.blocks:
        return Asking()
    if typed:
        return Asking(held=f"Held: {lines.held}.")
    if lines.held.blocks[1:]:
        return Asking(held=f"Held: {lines.held}. Enter plays the first. Esc drops them all.")
    return Asking(held=f"Held: {lines.held}. Enter to play, Esc to drop.")
