"""Commands that work on the record."""

from fizzle.core.errors import Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.phrases.dice import read_one_roll
from fizzle.core.language.phrases.names import is_reserved
from fizzle.core.language.requests import Fix, Resume, Rewind
from fizzle.core.language.rules_file import read_changes
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.events.common import Noted
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.house_rules import change_rules
from fizzle.core.wording import quoted

RECORD = Group("The record")


@RECORD.command("undo", {"undo": "Takes back the last line that changed the game."}, minds_numbers=True)
def _undo(reader: Reader, draft: Draft) -> Rewind:
    return Rewind("undo")


@RECORD.command("redo", {"redo": "Restores it, with the same dice."}, minds_numbers=True)
def _redo(reader: Reader, draft: Draft) -> Rewind:
    return Rewind("redo")


@RECORD.command(
    "fix", {"fix 14 10": "Changes roll 14 to 10, and plays the later lines again with their dice."}, replays=True
)
def _fix(reader: Reader, draft: Draft) -> Fix:
    reader.take("roll")
    if reader.peek().word in draft.game.units and not reader.at_number():
        name = quoted(reader.peek().text)
        raise Refusal(f"`fix` takes a roll's number, as in `fix 14 10`. `find {name}` lists that unit's rolls.")
    number = reader.take_numbered() or reader.number("the roll's number")
    reader.take("to", "=")
    return Fix(number, read_one_roll(reader))


@RECORD.command(
    "resume",
    {"resume": "Plays the lines that a `fix` set aside, up to a roll that has no die.", "resume drop": "Forgets them."},
    words=("drop",),
    replays=True,
)
def _resume(reader: Reader, draft: Draft) -> Resume:
    return Resume(drops=bool(reader.take("drop")))


@RECORD.command("note", {"note Blue disputes the range": "Adds to the record."})
def _note(reader: Reader, draft: Draft) -> None:
    game = draft.game
    reader.take(":")
    text = reader.free_text()
    if not text:
        raise reader.expected("the text of the note")
    draft.add(Noted(text, None if game.flight.missile is None else game.missile.name))


@RECORD.command(
    "rule",
    {"rule units.hvy.needs = 10": "Sets a house rule from now on. `export rules` shows what can change."},
)
def _rule(reader: Reader, draft: Draft) -> None:
    if reader.done:
        raise reader.expected("a key and a value")
    rules = draft.game.rules
    change_rules(draft, read_changes(reader.rest(), one_line=True), lambda code: is_reserved(rules, code))
