"""`undo` and `redo`."""

from itertools import islice, takewhile

from fizzle.core.commands.requests import Rewind
from fizzle.core.corrections.auto_rolls import split_off_app_dice
from fizzle.core.corrections.mending import latest_mending, undone_mending
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.record import Entry, Record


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
