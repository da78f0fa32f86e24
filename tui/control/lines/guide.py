"""What the app asks during a mending: just what a fix has made new. Scripts are never asked."""

import re

from fizzle.core.corrections.new_dice import count_new_rolls, first_thrown_twice
from fizzle.core.corrections.resume import can_resume
from fizzle.core.errors import Refusal
from fizzle.core.model.record import Record
from fizzle.core.playing import play
from fizzle.core.views.changes import extent
from fizzle.core.views.prompt import Prompt, prompt
from fizzle.core.wording import counted

_ROLLS_IN_ALL = re.compile(r" [0-9]+ (dice in all|shots left)\.")


def _ask_during_mending(record: Record) -> Prompt:
    if can_resume(record):
        return Prompt(f"Enter finishes the fix, by playing {extent(record.set_aside)} again.", ("resume", "undo"))
    asked = prompt(record.game)
    text = asked.text
    new = count_new_rolls(record)
    if new:
        wanted = f"The fix needs {counted(new, 'new roll')}."
        text = _ROLLS_IN_ALL.sub("", text)
    else:
        wanted = "The fix needs your word."
    examples = [line for line in asked.examples if not _throws_again(record, line)]
    return Prompt(f"{wanted} {text} Fizzle does the rest.", (*examples, "undo"))


def _throws_again(record: Record, line: str) -> bool:
    """Whether the line would redo a roll that was made before the unfinished `fix`, or would be refused."""
    try:
        step = play(record.game, line, lambda: 1).step
    except Refusal:
        return True
    return first_thrown_twice(record, step) is not None


def guided_prompt(record: Record) -> Prompt:
    if record.awaits_resume and (can_resume(record) or not (record.game.unchecked or record.set_aside[0].follows_news)):
        return _ask_during_mending(record)
    return prompt(record.game)


def guided_line(record: Record, typed: str) -> str:
    """Return the typed text, or the line for Enter alone: one that ends a `fix`, or confirms a blast's guess."""
    if record.awaits_resume and not typed.strip() and can_resume(record):
        return "resume"
    if record.game.unchecked and not typed.strip():
        return "confirm"
    return typed
