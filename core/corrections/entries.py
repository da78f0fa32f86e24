"""The entries that a played line, an `undo` or a `redo` adds to the record."""

from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from fizzle.core.commands.requests import Fix, Resume, Rewind
from fizzle.core.corrections.auto_rolls import is_apps_turn, split_off_app_dice, with_auto_rolls
from fizzle.core.corrections.fix import fixed
from fizzle.core.corrections.later_rules import rule_made_meanwhile
from fizzle.core.corrections.mending import is_mending, latest_mending, undone_mending
from fizzle.core.corrections.resume import resumed, with_news_resumed
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.record import Entry, Record
from fizzle.core.playing import Played
from fizzle.core.rules.draft import Roller


def entries_for(record: Record, played: Played, *, in_app: bool, roller: Roller | None = None) -> list[Entry] | Said:
    """Return the entries that a played line adds to the record, or a message if it can add none.

    With `in_app`, further entries replay as many as they can of the lines that a `fix` set aside. With a `roller`, each
    entry ends with the damage rolls that the `auto` setting leaves to the app.
    """
    if isinstance(played.request, Rewind):
        return rewound(record, played.request, in_app=in_app)
    entry = _entry_for(record, played, in_app=in_app)
    if isinstance(entry, Said):
        return entry
    if entry.action != "fix" and is_mending(record) and not played.step.moves_on:
        entry = replace(entry, follows_fix=True)
    return with_what_follows(record, entry, in_app=in_app, roller=roller, has_app_dice=is_apps_turn(played.game))


def with_what_follows(
    record: Record, entry: Entry, *, in_app: bool, roller: Roller | None, has_app_dice: bool = False
) -> list[Entry]:
    """Return an entry with the dice that the app then rolls, and in the app those that resume a `fix` after it."""
    entry = with_news_resumed(record, entry)
    if entry.action != "play" or has_app_dice or entry.takes_up:
        entry = with_news_resumed(record, with_auto_rolls(record, entry, roller))
    if in_app and (entry.sets_aside or record.awaits_resume):
        return [entry, *_going_on(record.after(entry), roller)]
    return [entry]


def _going_on(record: Record, roller: Roller | None) -> Iterator[Entry]:
    while record.awaits_resume:
        rest = resumed(record, Resume(), "resume", in_app=True)
        if isinstance(rest, Said):
            return
        rest = replace(rest, follows_fix=is_mending(record))
        rolled = with_auto_rolls(record, rest, roller)
        yield rolled
        if rolled is rest:
            return
        record = record.after(rolled)


def _entry_for(record: Record, played: Played, *, in_app: bool) -> Entry | Said:
    match played.request:
        case Fix() as fix:
            return fixed(record, fix, played.step.text, in_app=in_app)
        case Resume() as resume:
            return resumed(record, resume, played.step.text, in_app=in_app)
    if record.awaits_resume and played.step.changes_rules:
        return rule_made_meanwhile(record, played)
    return Entry("play", (played.step,))


def rewound(record: Record, rewind: Rewind, *, in_app: bool) -> list[Entry]:
    """Return the entries that undo or redo the latest line, or refuse if there is none.

    With `in_app`, a `fix` and all that followed from it go together, as do lines that were entered as one. There is an
    entry for each line, so that an exported script does the same.
    """
    if rewind.action == "undo":
        target, mending = record.undoable, latest_mending(record)
        joined = list(takewhile(lambda entry: entry.joins_previous, record.standing_backwards()))
        verb, if_none = "Taken back", "There is nothing to undo."
    else:
        target, mending = record.redoable, undone_mending(record)
        joined = list(takewhile(lambda entry: entry.joins_previous, islice(record.undone_in_order(), 1, None)))
        verb, if_none = "Restored", "There is nothing to redo. `redo` works only after an `undo`."
    if target is None:
        raise Refusal(if_none)
    text = f"{verb}: `{split_off_app_dice(target.text)[0]}`."
    silent = []
    if in_app and len(mending) > 1:
        text = f"{verb}: `{split_off_app_dice(mending[0].text)[0]}`, and all that followed from it."
        silent = [Entry(rewind.action, command=rewind.action) for _ in mending[1:]]
    elif in_app and joined:
        first = list(islice(record.standing_backwards(), len(joined), len(joined) + 1))
        group = [*first, *reversed(joined)] if rewind.action == "undo" else [target, *joined]
        text = f"{verb}: {_lines_together([split_off_app_dice(entry.text)[0] for entry in group])}."
        silent = [Entry(rewind.action, command=rewind.action) for _ in joined]
    return [*silent, Entry(rewind.action, command=rewind.action, said=(Said(text, "notable"),))]


def _lines_together(texts: list[str]) -> str:
    typed = [text for text in texts if text != "check"]
    if all(text.startswith("terrain ") for text in typed):
        return "all the terrain that was laid"
    if len(typed) > 2:
        return f"the {len(typed)} lines that were entered together"
    return " and ".join(f"`{text}`" for text in typed)
