"""Commands that declare a missile and follow it to its end."""

import re

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.vocabulary import read_name, read_new_name, read_terrain
from fizzle.core.language.words import Reader
from fizzle.core.rules import sequence
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight import launching, position
from fizzle.core.rules.flight.launching import Launch
from fizzle.core.rules.flight.position import Whereabouts

MISSILES = Group("Missiles")


@MISSILES.command(
    "launch",
    {
        "launch 9": "Declares a missile that will fly 9 hexes. Needs no map.",
        "launch 0101 to 0110 via 0405": "Declares one with a route: straight lines through any `via` hexes.",
        "launch": "Declares one whose length is not yet known.",
        "launch offboard": "Declares one from off the board.",
        "launch offboard 0101 to 0110": "Declares one that enters the map at 0101.",
        "launch mcrl1 to 0110": "Launches from that crawler, for its side, and empties it.",
        "launch 9 by red as Arrow": "Gives any launch a side or a name. Once there are sides, a route needs one.",
    },
    aliases=("l",),
    words=("offboard", "to", "via", "by", "as"),
    offers=("units", "sides"),
)
def _launch(reader: Reader, draft: Draft) -> None:
    launch = Launch(offboard=bool(reader.take("offboard", "off-board")))
    reader.take("from")
    if reader.at_hex():
        launch = _read_route(reader, launch._replace(start=reader.hex()))
    elif reader.digits() and not launch.offboard:
        launch = launch._replace(length=reader.distance())
        if not launch.length:
            raise Refusal("A missile flies at least 1 hex. Type `launch 1`, or `launch` if the length is not known.")
    elif not launch.offboard and reader.peek(1).word in ("to", "via"):
        launch = _read_route(reader, launch._replace(crawler=read_name(reader, "a crawler")))
    launching.declare(draft, _read_ending(reader, draft, launch))


def _read_route(reader: Reader, launch: Launch) -> Launch:
    via = reader.hexes() if reader.take("via") else []
    if not reader.take("to"):
        raise reader.expected("`to` and the target hex")
    target = reader.hex()
    if reader.more() and reader.take("via"):
        via += reader.hexes()
    return launch._replace(target=target, via=tuple(via))


def _read_ending(reader: Reader, draft: Draft, launch: Launch) -> Launch:
    while reader.more():
        if not launch.side and reader.take("by"):
            known = draft.game.sides
            launch = launch._replace(
                side=read_name(reader, "a side") if known else read_new_name(reader, draft.game.rules)
            )
        elif not launch.name and reader.take("as"):
            launch = launch._replace(name=read_new_name(reader, draft.game.rules))
        else:
            reader.end()
    return launch


@MISSILES.command(
    "nuke",
    {"nuke": "Declares a suitcase nuke. `detonate` sets it off.", "nuke 0712": "Declares one in that hex."},
    words=("by", "as"),
    offers=("sides",),
)
def _nuke(reader: Reader, draft: Draft) -> None:
    target = reader.hex() if reader.take("at") or reader.digits() else None
    launching.declare(draft, _read_ending(reader, draft, Launch(nuke=True, target=target)))


def read_place(reader: Reader) -> Whereabouts:
    if reader.digits() > 2:
        return Whereabouts(hex=reader.hex())
    return Whereabouts(flown=reader.distance())


def _read_whereabouts(reader: Reader, where: Whereabouts) -> Whereabouts:
    while reader.more():
        if not where.terrain and reader.take("in"):
            where = where._replace(terrain=read_terrain(reader))
        elif reader.take("at") or (reader.digits() and where != Whereabouts()):
            place = read_place(reader)
            if (place.hex and where.hex) or (place.flown is not None and where.flown is not None):
                raise Refusal("That gives two places. Give one, as in `at 12 0712 in water`.")
            where = where._replace(hex=place.hex) if place.hex else where._replace(flown=place.flown)
        else:
            reader.end()
    return where


@MISSILES.command(
    "at",
    {"at 12": "Says how many hexes the flying warhead has come.", "at 0712": "Says which hex it is in."},
    words=("in",),
    offers=("terrain",),
    about_flight=True,
)
def _at(reader: Reader, draft: Draft) -> None:
    position.locate(draft, _read_whereabouts(reader, read_place(reader)))


@MISSILES.command("in", {"in water": "Says what terrain it is over."}, offers=("terrain",), about_flight=True)
def _in(reader: Reader, draft: Draft) -> None:
    position.locate(draft, _read_whereabouts(reader, Whereabouts(terrain=read_terrain(reader))))


@MISSILES.command("via", {"via 0405 0408": "Gives a new route for the part not yet flown."}, about_flight=True)
def _via(reader: Reader, draft: Draft) -> None:
    position.reroute(draft, reader.hexes())


@MISSILES.command(
    "adjust", {"adjust +2 old warhead": "Changes the fizzle number before the 3d6, with a reason."}, about_flight=True
)
def _adjust(reader: Reader, draft: Draft) -> None:
    match = re.fullmatch(r"([-+−–]) ?([0-9]+)(?:[ ,;:]+(.*))?", reader.rest())
    if not match:
        raise Refusal(f"An adjustment is `+` or `-`, a whole number and a reason. Try {reader.usage}.")
    sign, amount, reason = match.groups()
    limits.enforce(int(amount), limits.COUNT, "an adjustment is", "points", "Use a smaller one.")
    if not reason:
        raise Refusal(f"An adjustment needs a reason for the record, as in `adjust {sign}{amount} old warhead`.")
    position.adjust(draft, int(amount) if sign == "+" else -int(amount), reason)


@MISSILES.command(
    "detonate",
    {
        "detonate": "The warhead has arrived. Refused while shots are queued.",
        "detonate at 0712 in water": "The same, giving its hex, its terrain or both.",
    },
    aliases=("d",),
    words=("at", "in"),
    offers=("terrain",),
    about_flight=True,
)
def _detonate(reader: Reader, draft: Draft) -> None:
    position.detonate(draft, _read_whereabouts(reader, Whereabouts(hex=reader.hex() if reader.at_hex() else None)))


@MISSILES.command(
    "scrub",
    {"scrub": "Withdraws the flying missile, before a hit or `detonate`.", "scrub M2": "Withdraws that one."},
    offers=("missiles",),
    about_flight=True,
)
def _scrub(reader: Reader, draft: Draft) -> None:
    launching.scrub(draft, None if reader.done else read_name(reader, "a missile's name"))


@MISSILES.command("y", {"y": "Answers yes to a question."}, aliases=("yes",), about_flight=True)
def _yes(reader: Reader, draft: Draft) -> None:
    sequence.answer(draft, yes=True)


@MISSILES.command("n", {"n": "Answers no."}, aliases=("no",), about_flight=True)
def _no(reader: Reader, draft: Draft) -> None:
    sequence.answer(draft, yes=False)


@MISSILES.command("turn", {"turn": "Starts the next player's turn: clears fratricide and readies racks."})
def _turn(reader: Reader, draft: Draft) -> None:
    sequence.next_turn(draft)
