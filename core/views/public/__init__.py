"""What the table may see of a game: the record that the page, the pictures and the posts are made from.

It is built up from nothing, and not cut down from the referee's, so whatever is overlooked stays private. It holds:

- no line as it was typed, nothing that was undone or set aside, and no note unless it is for a post;
- no stored message. The few that the table needs are written again, from what it can see;
- no hidden unit, and none of its orders, attacks or rolls. The other rolls are numbered without gaps.

So it is the record of the same game played without those units, and the wait that it shows is that game's wait.
"""

from fizzle.core.model.record import Record
from fizzle.core.views.public.following import Follower


def public_record(record: Record, *, with_notes: bool = False) -> Record:
    """Return a copy of a record that the players may see, with no hidden units, typed lines or undone steps.

    `with_notes` keeps the referee's notes, except those that name a hidden unit.
    """
    return Follower(with_notes=with_notes).follow(record)
