"""Reading the lines that declare a missile and follow it to its end."""

import re

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.missiles import (
    Adjust,
    Detonate,
    Fire,
    FireEarly,
    Launch,
    Locate,
    Reply,
    Reroute,
    Scrub,
    Whereabouts,
    dice_of,
)
from fizzle.core.commands.requests import Forecast
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.phrases import (
    read_any_name,
    read_new_name,
    read_side,
    read_terrain,
    read_unit,
    take_counted,
    take_named_unit,
    take_unit,
)
from fizzle.core.language.reader import Reader
from fizzle.core.language.readers.dice import DETONATION, SHOTS, at_dice, dice_after_equals, read_dice
from fizzle.core.language.readers.shots import read_batteries, read_shots
from fizzle.core.language.tokens import Kind
from fizzle.core.language.verbs import Group
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import LOADED_CRAWLER, Unit

MISSILES = Group("Missiles")
_LAUNCH_WORDS = ("offboard", "to", "via", "safest", "by", "as")


@MISSILES.verb(
    "launch",
    {
        "launch 9": "Declares a missile whose target is 9 hexes away. Needs no map.",
        "launch 0101 to 0110 via 0405": "Declares one with a route: straight lines through any `via` hexes.",
        "launch 0101-0405-0110": "The same route, written as a path.",
        "launch": "Declares one whose length is not yet known.",
        "launch offboard": "Declares one from off the board.",
        "launch offboard 0101 to 0110": "Declares one that enters the map at 0101.",
        "launch mcrl1 to 0110": "Launches from that crawler, for its side, and empties it.",
        "launch 0203 0110": "The same, if a loaded crawler is ready in 0203. `to` can be left out before a hex.",
        "launch mcrl1 to Thor": "Aims at the hex where that unit stands.",
        "launch mcrl1 to 0110 safest": "Takes the route with the best chance of arriving unhit.",
        "launch 9 by red as Arrow": "Gives the missile a side and a name. With no `by`, a route is this turn's side's.",
        "l 7, 8, 10": "Declares three missiles, which fly in that order.",
        "l 9 2gev 5inf": "Launches, and says who shoots, in one line.",
        "l 9 f": "Launches, and queues the previous missile's shooters again.",
        "l 9 f + hwz": "The same, and these shooters too.",
    },
    aliases=("l",),
    words=_LAUNCH_WORDS,
    completes=("units", "sides"),
)
def _launch(reader: Reader) -> Launch:
    launch = _read_flight(reader)
    launch = _read_side_and_name(reader, launch)
    if launch.further_lengths and (launch.name or not reader.done):
        raise reader.loose("A name or shots are for one missile. Launch that one on a line of its own.")
    if reader.done:
        return launch
    return replace(launch, shots=_read_shots_at_launch(reader))


def _read_flight(reader: Reader) -> Launch:
    launch = Launch(offboard=bool(reader.take("offboard")))
    if reader.at_hex():
        return _read_route(reader, replace(launch, start=read_launch_hex(reader)))
    if launch.offboard or reader.done or reader.at("by", "as", "fire"):
        return launch
    crawler = take_crawler(reader)
    if crawler:
        reader.near = [crawler.hex] if crawler.hex else []
        return _read_route(reader, replace(launch, crawler=crawler.name))
    if reader.at("f"):
        return launch
    if not reader.at_small_number():
        raise reader.expected("a distance, a launch hex or a crawler's name")
    lengths = [reader.distance()]
    while reader.reach_of(_take_further_length):
        reader.take_separator()
        lengths.append(reader.distance())
    if 0 in lengths:
        raise Refusal("A missile flies at least 1 hex. Type `launch 1`, or `launch` if the length is not known.")
    return replace(launch, length=lengths[0], further_lengths=tuple(lengths[1:]))


def take_crawler(reader: Reader) -> Unit | None:
    return None if reader.at("ogre") else take_unit(reader)


def read_launch_hex(reader: Reader) -> Hex:
    reader.near = []  # Where the last missile went says nothing of where this one starts.
    start = reader.hex({hex_ for hex_, unit in reader.game.placed() if unit.type == LOADED_CRAWLER})
    reader.near = [start]
    return start


def _take_further_length(reader: Reader) -> bool:
    """Read `, 8`, and say whether it is another missile's length. In `l 9, 2 gev` it is a count."""
    if not (reader.take_separator() and reader.at_small_number()) or reader.reach_of(take_counted):
        return False
    reader.advance()
    return not reader.at("needs")


def _read_route(reader: Reader, launch: Launch) -> Launch:
    """Read the rest of a route: `to` and a target with any `via` or `safest`, or the rest of a path."""
    if reader.take("-"):
        *via, target = reader.path()
        return replace(launch, target=target, via=tuple(via))
    if not reader.at_hex():
        reader.need("to", "`to` and the target hex")
    unit = None if reader.at_hex() else take_unit(reader)
    target = _hex_of(reader, unit) if unit else reader.hex()
    reader.near, reader.mentioned = [*(reader.near or ()), target], ()
    launch = replace(launch, target=target)
    if reader.take("via"):
        return replace(launch, via=tuple(reader.hexes()))
    return replace(launch, safest=bool(reader.take("safest")))


def _hex_of(reader: Reader, unit: Unit) -> Hex:
    if not unit.hex:
        advice = f"{unit.name} is not on the map. Give the target's hex, as in `0712`."
        raise Refusal(examples_for(reader.game.board, advice))
    return unit.hex


def _read_side_and_name(reader: Reader, launch: Launch) -> Launch:
    while True:
        if not launch.side and reader.take("by"):
            launch = replace(launch, side=read_side(reader) if reader.game.sides else read_new_name(reader))
        elif not launch.name and reader.take("as"):
            launch = replace(launch, name=read_new_name(reader))
        else:
            return launch


def _read_shots_at_launch(reader: Reader) -> Fire | FireEarly:
    follows_a_new_name = reader.peek(-2).word == "as" or (reader.peek(-2).word == "by" and not reader.game.sides)
    is_apart = reader.take_separator() or reader.peek(-1).kind is Kind.QUOTED or reader.at_number()
    start = reader.position
    verb = None if reader.reach_of(take_named_unit) else reader.take("fire", "f")
    if verb:
        shots = read_shots(reader)
        if verb == "f" and isinstance(shots, Fire) and not shots.again:
            meanings = "only those shooters", "the previous missile's shooters, and those too"
            return replace(shots, again=bool(reader.choose("only or as well", start, *meanings)))
        return shots
    if follows_a_new_name and not is_apart:
        raise reader.loose("Put a name of several words in quotes, or `fire` between the name and the shooters.")
    return Fire(read_batteries(reader), dice=dice_after_equals(reader, SHOTS))


@MISSILES.verb(
    "plan",
    {"plan mcrl1 to 0110": "Shows what any launch with a route would risk. Changes nothing."},
    words=_LAUNCH_WORDS,
    completes=("units", "sides"),
)
def read_plan(reader: Reader) -> Forecast:
    start = reader.position
    launch = _launch(reader)
    if not launch.target:
        problem = "A plan needs a map and a route, as in `plan 0101 to 0110`. For a missile in flight, type `odds`."
        raise Malformed(examples_for(reader.game.board, problem), start)
    if dice_of(launch):
        raise Refusal("A plan rolls no dice. Leave out the `=` and what follows.")
    return Forecast(launch)


@MISSILES.verb(
    "nuke",
    {
        "nuke": "Declares a suitcase nuke. `detonate` sets it off.",
        "nuke 0712": "Declares one in that hex.",
        "nuke ce1": "Declares one in that unit's hex, for its side.",
    },
    words=("by", "as"),
    completes=("units", "sides"),
)
def _nuke(reader: Reader) -> Launch:
    if reader.done or reader.at_hex() or reader.at("by", "as"):
        target = reader.hex(reader.game.stacks()) if reader.at_hex() else None
        return _read_side_and_name(reader, Launch(nuke=True, target=target))
    unit = read_unit(reader, "a hex or a unit's name")
    launch = _read_side_and_name(reader, Launch(nuke=True, target=_hex_of(reader, unit)))
    return replace(launch, side=launch.side or unit.side)


def _read_place(reader: Reader) -> Whereabouts:
    flown = None if reader.at_hex() else reader.distance()
    hex_ = reader.hex() if reader.at_hex() else None
    return Whereabouts(flown, hex_, read_terrain(reader) if reader.take("in") else None)


@MISSILES.verb(
    "at",
    {"at 12": "Says how many hexes the flying warhead is from its launch.", "at 0712": "Says which hex it is in."},
    words=("in",),
    completes=("terrain",),
)
def _at(reader: Reader) -> Locate:
    return Locate(_read_place(reader))


@MISSILES.verb("in", {"in water": "Says what terrain it is over."}, completes=("terrain",))
def _in(reader: Reader) -> Locate:
    return Locate(Whereabouts(terrain=read_terrain(reader)))


@MISSILES.verb(
    "via",
    {
        "via 0405 0408": "Gives a new route for the part not yet flown.",
        "via safest": "Gives that part the best chance of arriving unhit, past the guns that have yet to fire.",
    },
    words=("safest",),
)
def _via(reader: Reader) -> Reroute:
    if reader.take("safest"):
        return Reroute()
    return Reroute(tuple(reader.hexes()))


@MISSILES.verb("adjust", {"adjust +2 old warhead": "Changes the fizzle number before the 3d6, with a reason."})
def _adjust(reader: Reader) -> Adjust:
    sign = reader.take("+", "-")
    if not sign:
        raise reader.expected("`+` or `-`, a whole number and a reason")
    amount = reader.number("a whole number and a reason")
    if reader.peek().is_joined:
        raise reader.expected("a space, and then the reason")
    limits.enforce(amount, limits.COUNT, "an adjustment is", "points", "Use a smaller one.")
    reason = reader.free_text()
    if not reason:
        raise Refusal(f"An adjustment needs a reason for the record, as in `adjust {sign}{amount} old warhead`.")
    return Adjust(amount if sign == "+" else -amount, reason)


@MISSILES.verb(
    "detonate",
    {
        "detonate": "Sets off the warhead. Roll or `hold` any queued shots first.",
        "detonate at 0712 in water": "The same, giving its hex, its terrain or both.",
        "d 6 9": "Detonates with the dice: the 3d6, and the 2d6 if it fizzles.",
        "d at 0712 = 6 9": "After a place, the dice follow `=`.",
    },
    aliases=("d",),
    words=("at", "in"),
    completes=("terrain",),
)
def _detonate(reader: Reader) -> Detonate:
    if at_dice(reader):
        return Detonate(dice=read_dice(reader, DETONATION))
    where = Whereabouts()
    if reader.take("at"):
        where = _read_place(reader)
    elif reader.take("in"):
        where = Whereabouts(terrain=read_terrain(reader))
    return Detonate(where, dice_after_equals(reader, DETONATION))


@MISSILES.verb(
    "scrub",
    {"scrub": "Withdraws the flying missile, before a hit or `detonate`.", "scrub M2": "Withdraws that one."},
    completes=("missiles",),
)
def _scrub(reader: Reader) -> Scrub:
    if reader.done:
        return Scrub()
    name = read_any_name(reader, "a missile's name")
    missiles = reader.game.missiles
    if re.fullmatch("#[0-9]{1,5}", name) and 0 < int(name[1:]) <= len(missiles):
        return Scrub(missiles[int(name[1:]) - 1].name)
    return Scrub(name)


MISSILES.bare_verb("y", "Answers yes to a question.", Reply(yes=True), "yes")
MISSILES.bare_verb("n", "Answers no.", Reply(yes=False), "no")
