"""The entries that a played line adds to the record."""

from collections.abc import Iterator

from msgspec.structs import replace

from fizzle.core.commands.requests import Fix, Resume, Rewind
from fizzle.core.corrections.auto_rolls import is_apps_turn, with_auto_rolls
from fizzle.core.corrections.fix import fixed
from fizzle.core.corrections.later_rules import rule_made_meanwhile
from fizzle.core.corrections.mending import is_mending
from fizzle.core.corrections.resume import resumed, with_news_resumed
from fizzle.core.corrections.rewinding import rewound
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
    """Return the entry with the rolls that are left to the app, and then the lines that can be played again."""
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
