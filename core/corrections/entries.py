"""The entries that a played line adds to the record."""

from msgspec.structs import replace

from fizzle.core.corrections.fix import fixed
from fizzle.core.corrections.later_rules import rule_made_meanwhile
from fizzle.core.corrections.mending import is_mending
from fizzle.core.corrections.resume import resumed
from fizzle.core.corrections.rewinding import rewound
from fizzle.core.language.playing import Played
from fizzle.core.language.requests import Fix, Resume, Rewind
from fizzle.core.model.events import Said
from fizzle.core.model.record import Entry, Record


def entries_for(record: Record, played: Played, *, in_app: bool) -> list[Entry] | Said:
    """Return the entries that a played line adds to the record, or a message if it can add none.

    In the app, a mending goes on by itself as far as it can.
    """
    if isinstance(played.request, Rewind):
        return rewound(record, played.request, in_app=in_app)
    entry = _entry_for(record, played, in_app=in_app)
    if isinstance(entry, Said):
        return entry
    if entry.action != "fix" and is_mending(record) and not played.step.moves_on:
        entry = replace(entry, follows_fix=True)
    if in_app and (entry.sets_aside or record.awaits_resume):
        after = record.after(entry)
        if after.awaits_resume:
            rest = resumed(after, Resume(), "resume", in_app=True)
            if isinstance(rest, Entry):
                return [entry, replace(rest, follows_fix=is_mending(after))]
    return [entry]


def _entry_for(record: Record, played: Played, *, in_app: bool) -> Entry | Said:
    match played.request:
        case Fix() as fix:
            return fixed(record, fix, played.step.text, in_app=in_app)
        case Resume() as resume:
            return resumed(record, resume, played.step.text, in_app=in_app)
    if record.awaits_resume and played.step.changes_rules:
        return rule_made_meanwhile(record, played)
    return Entry("play", (played.step,))
