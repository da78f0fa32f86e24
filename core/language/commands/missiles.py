"""Commands that declare a missile and follow it to its end."""

import re

from fizzle.core import limits
from fizzle.core.errors import Ambiguous, Choice, Malformed, Refusal
from fizzle.core.language.command import Group, PreviewStyle
from fizzle.core.language.phrases.dice import dice_after_equals, looks_like_dice, read_dice
from fizzle.core.language.phrases.dice_notation import opens_like_a_roller
from fizzle.core.language.phrases.flight.launches import declare_launch, read_side_and_name, read_stops
from fizzle.core.language.phrases.flight.safest import asks_for_safest, read_safest_stops
from fizzle.core.language.phrases.flight.shooters import read_place
from fizzle.core.language.phrases.names import read_name
from fizzle.core.language.phrases.vocabulary import read_terrain
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.rules import rolling, sequence
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight import launching, position
from fizzle.core.rules.flight.launching import Launch
from fizzle.core.rules.flight.position import Whereabouts
from fizzle.core.rules.forecast.plans import Plan, plan_of_latest
from fizzle.core.wording import counted

MISSILES = Group("Missiles")


@MISSILES.command(
    "launch",
    {
        "launch 9": "Declares a missile whose target is 9 hexes away. Needs no map.",
        "launch 0101 to 0110 via 0405": "Declares one with a route: straight lines through any `via` hexes.",
        "launch 0101-0405-0110": "The same route, written as a path.",
        "launch": "Declares one whose length is not yet known.",
        "launch offboard": "Declares one from off the board.",
        "launch offboard 0101 to 0110": "Declares one that enters the map at 0101.",
        "launch mcrl1 to 0110": "Launches from that crawler, for its side, and empties it.",
        "launch mcrl1 to Thor": "Aims at the hex where that unit stands.",
        "launch mcrl1 to 0110 safest": "Takes the route with the best chance of arriving unhit.",
        "launch 9 by red as Arrow": "Gives the missile a side and a name. With sides, a route needs a side.",
        "l 7, 8, 10": "Declares three missiles, which fly in that order.",
        "l 9 2gev 5inf": "Launches, and says who shoots, in one line.",
        "l 9 f": "Launches, and queues the previous missile's shooters again.",
        "l 9 f + hwz": "The same, and these shooters too.",
    },
    aliases=("l",),
    words=("offboard", "to", "via", "safest", "by", "as"),
    offers=("units", "sides"),
    searches=asks_for_safest,
)
def _launch(reader: Reader, draft: Draft) -> None:
    declare_launch(reader, draft)


@MISSILES.command(
    "plan",
    {"plan mcrl1 to 0110": "Shows what any launch with a route would risk. Changes nothing."},
    words=("offboard", "to", "via", "safest", "by"),
    offers=("units", "sides"),
    previews=PreviewStyle.PLAN,
    searches=asks_for_safest,
)
def _plan(reader: Reader, draft: Draft) -> Plan:
    return read_plan(reader, draft)


def read_plan(reader: Reader, draft: Draft) -> Plan:
    trial = Draft(draft.game, draft.roller)
    proven = declare_launch(reader, trial)
    if not trial.game.missiles[-1].route:
        raise Malformed(
            "A plan needs a map and a route, as in `plan 0101 to 0110`. For a missile in flight, type `odds`."
        )
    if reader.order is not None:
        raise Refusal("A plan rolls no dice. Leave out the `=` and what follows.")
    return plan_of_latest(trial.game, proven)


@MISSILES.command(
    "nuke",
    {"nuke": "Declares a suitcase nuke. `detonate` sets it off.", "nuke 0712": "Declares one in that hex."},
    words=("by", "as"),
    offers=("sides",),
)
def _nuke(reader: Reader, draft: Draft) -> None:
    target = None
    if reader.at_small_number() and not reader.peek(1).text:
        raise Refusal(f"Type `nuke` alone, and then `d {reader.peek().text}` to set it off with that 3d6.")
    if reader.take("at", "in") or reader.at_number() or reader.at_hex():
        target = reader.hex()
    launch = read_side_and_name(reader, draft, Launch(nuke=True, target=target))
    reader.end()
    launching.declare(draft, launch)


def _read_whereabouts(reader: Reader, draft: Draft, where: Whereabouts, *, takes_dice: bool = False) -> Whereabouts:
    """Return `where` with the distance, hex and terrain that the line gives, as in `at 12 0712 in water`.

    With `takes_dice`, stop at an `=`, and raise `Ambiguous` for a bare number that could be a distance or a roll.
    """
    while reader.more() and not (takes_dice and reader.peek().word == "="):
        if reader.peek().word == "in" and (reader.at_large_number(1) or reader.peek(1).word == "hex"):
            reader.split_next("at")
        elif not where.terrain and reader.take("in"):
            where = where._replace(terrain=read_terrain(reader))
        elif reader.peek().word == "at" or (reader.at_number() and where != Whereabouts()):
            labelled = reader.take("at")
            before, rest = reader.since(0), reader.fork().rest()
            place = read_place(reader)
            if (place.hex and where.hex) or (place.flown is not None and where.flown is not None):
                raise Refusal(
                    examples_for(reader.board, "That gives two places. Give one, as in `at 12 0712 in water`.")
                )
            if not labelled and place.flown is not None and reader.peek(-1).word.isdigit():
                if takes_dice:
                    raise Ambiguous(
                        str(place.flown),
                        Choice(f"{counted(place.flown, 'hex')} from the launch", f"{before} at {rest}"),
                        Choice(f"a 3d6 of {place.flown}", f"{before} = {rest}"),
                        released=True,
                    )
                draft.warn(f"The {place.flown} is read as hexes from the launch, not as a roll.")
            where = where._replace(hex=place.hex) if place.hex else where._replace(flown=place.flown)
        else:
            reader.end()
    return where


@MISSILES.command(
    "at",
    {"at 12": "Says how many hexes the flying warhead is from its launch.", "at 0712": "Says which hex it is in."},
    words=("in",),
    offers=("terrain",),
    about_flight=True,
)
def _at(reader: Reader, draft: Draft) -> None:
    position.locate(draft, _read_whereabouts(reader, draft, read_place(reader)))


@MISSILES.command("in", {"in water": "Says what terrain it is over."}, offers=("terrain",), about_flight=True)
def _in(reader: Reader, draft: Draft) -> None:
    position.locate(draft, _read_whereabouts(reader, draft, Whereabouts(terrain=read_terrain(reader))))


@MISSILES.command(
    "via",
    {
        "via 0405 0408": "Gives a new route for the part not yet flown.",
        "via safest": "Gives that part the best chance of arriving unhit, past the guns that have yet to fire.",
    },
    words=("safest",),
    searches=asks_for_safest,
    about_flight=True,
    previews=PreviewStyle.CHANGE_IN_ODDS,
)
def _via(reader: Reader, draft: Draft) -> None:
    if reader.peek().word == "safest":
        position.reroute(draft, read_safest_stops(reader, draft))
    else:
        position.reroute(draft, read_stops(reader))


@MISSILES.command(
    "adjust", {"adjust +2 old warhead": "Changes the fizzle number before the 3d6, with a reason."}, about_flight=True
)
def _adjust(reader: Reader, draft: Draft) -> None:
    match = re.fullmatch(r"([-+−–]) ?([0-9]+)(?:[ ,;:]+(.*))?", reader.free_text())
    if not match:
        raise Refusal(f"An adjustment is `+` or `-`, a whole number and a reason. Try {reader.usage}.")
    sign, amount, reason = match.groups()
    limits.enforce(int(amount), limits.COUNT, "an adjustment is", "points", "Use a smaller one.")
    if not reason:
        raise Refusal(f"An adjustment needs a reason for the record, as in `adjust {sign}{amount} old warhead`.")
    waiting = [draft.game.missiles[index].name.casefold() for index in draft.game.waiting]
    if draft.game.flying and reason.split()[0].casefold().replace("#", "m") in waiting:
        draft.warn(f"This adjusts {draft.game.missile.name}. A missile that waits cannot be adjusted until it flies.")
    position.adjust(draft, int(amount) if sign == "+" else -int(amount), reason)


@MISSILES.command(
    "detonate",
    {
        "detonate": "Sets off the warhead. Roll or `hold` any queued shots first.",
        "detonate at 0712 in water": "The same, giving its hex, its terrain or both.",
        "d 6 9": "Detonates with the dice: the 3d6, and the 2d6 if it fizzles.",
        "d at 0712 = 6 9": "After a place, the dice follow `=`.",
    },
    aliases=("d",),
    words=("at", "in"),
    offers=("terrain",),
    about_flight=True,
    minds_numbers=True,
)
def _detonate(reader: Reader, draft: Draft) -> None:
    sizes, rest = rolling.sizes_from("fizzle"), reader.fork().rest()
    if not draft.game.board:
        _ask_if_dice_ran_together(reader)
    if (looks_like_dice(reader.peek().word) or opens_like_a_roller(rest)) and not reader.at_large_number():
        where, dice = Whereabouts(), read_dice(reader, sizes)
    else:
        where = Whereabouts(hex=reader.hex() if reader.at_hex() else None)
        where = _read_whereabouts(reader, draft, where, takes_dice=True)
        dice = dice_after_equals(reader, sizes)
    position.detonate(draft, where)
    if dice:
        rolling.take_dice(draft, dice)


def _ask_if_dice_ran_together(reader: Reader) -> None:
    """Raise `Ambiguous` if the line ends with a hex that could be dice with a space missed, as `d 310` does."""
    digits, hex_ = reader.peek().word, reader.peek().hex
    if not hex_ or reader.fork().rest().rstrip(".") != digits or digits.startswith("0"):
        return
    command = reader.since(0)
    choices = []
    for cut in range(1, len(digits)):
        fizzle, effect = digits[:cut], digits[cut:]
        if 3 <= int(fizzle) <= 18 and 2 <= int(effect) <= 12 and not effect.startswith("0"):
            choices.append(Choice(f"a 3d6 of {fizzle} and a 2d6 of {effect}", f"{command} {fizzle} {effect}"))
    if re.fullmatch("[1-6]{3}", digits):
        choices.append(Choice(f"a 3d6 of {sum(map(int, digits))}", f"{command} {'+'.join(digits)}"))
    if choices:
        raise Ambiguous(digits, Choice(f"a detonation in hex {hex_}", f"{command} at {hex_}"), *choices, released=True)


@MISSILES.command(
    "scrub",
    {"scrub": "Withdraws the flying missile, before a hit or `detonate`.", "scrub M2": "Withdraws that one."},
    offers=("missiles",),
    about_flight=True,
)
def _scrub(reader: Reader, draft: Draft) -> None:
    missiles = draft.game.missiles
    names = [missiles[index].name.casefold() for index in draft.game.unsettled]
    if reader.done and reader.numbered() is None:
        launching.scrub(draft, None)
        return
    name = read_name(reader, "a missile's name", names)
    if name.casefold() not in names and re.fullmatch(r"#[0-9]+", name) and 0 < int(name[1:]) <= len(missiles):
        name = missiles[int(name[1:]) - 1].name
    launching.scrub(draft, name)


@MISSILES.command("y", {"y": "Answers yes to a question."}, aliases=("yes",), about_flight=True, minds_numbers=True)
def _yes(reader: Reader, draft: Draft) -> None:
    sequence.answer(draft, yes=True)


@MISSILES.command("n", {"n": "Answers no."}, aliases=("no",), about_flight=True, minds_numbers=True)
def _no(reader: Reader, draft: Draft) -> None:
    sequence.answer(draft, yes=False)
