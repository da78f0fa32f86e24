"""Reading the lines about turns and the record, and those that only ask."""

from fizzle.core.commands import Command
from fizzle.core.commands.requests import Aim, Ask, Fix, Forecast, Help, Look, Resume, Rewind
from fizzle.core.commands.table import ChangeRules, Note, SetOrder, Turn
from fizzle.core.errors import Refusal
from fizzle.core.language.house_rules import read_changes
from fizzle.core.language.phrases import read_new_name, read_side, read_unit, take_named_unit, take_side
from fizzle.core.language.reader import Reader
from fizzle.core.language.readers.caught import read_damage_question
from fizzle.core.language.readers.dice import read_typed_roll
from fizzle.core.language.readers.flight import read_launch_hex, read_plan, take_crawler
from fizzle.core.language.tokens import Kind
from fizzle.core.language.verbs import Group
from fizzle.core.wording import quoted

TURNS = Group("Turns")
RECORD = Group("The record")
QUERIES = Group("Looking things up")
ADVICE = Group("Advice")

ORDERING_WORDS = ("then", "before", "after", "first", "second", "third", "last", "next", "is", "goes", "plays", "moves")
"""Words that would say something about the order of play, and so cannot name a new side there without quotes."""


@TURNS.verb(
    "turn",
    {
        "turn": "Starts the next player's turn. Fratricide ends, and missile racks can fire again.",
        "turn blue": "Starts blue's next turn. Once Fizzle knows whose turn it is, disabled units recover.",
        "turn 4 red": "Says that it is now red's turn in game turn 4. It cannot go back to an earlier turn.",
    },
    completes=("sides",),
)
def _turn(reader: Reader) -> Turn:
    game, start = reader.game, reader.position
    round_ = reader.number("a game turn") if reader.at_number() and not reader.reach_of(take_side) else None
    if round_ is None and reader.done:
        return Turn()
    if not game.sides:
        raise Refusal("The game has no sides yet. Name them in their order of play, as in `order red blue`.")
    if not reader.done:
        return Turn(read_side(reader), round_)
    order = game.rotas[-1].order if game.rotas else game.sides
    meanings = (f"{side}'s turn {round_}" for side in order)
    return Turn(order[reader.choose("whose turn", start - 1, *meanings)], round_)


@TURNS.verb(
    "order",
    {"order blue red": "Says who plays first. Otherwise sides play in the order in which they were declared."},
    completes=("sides",),
)
def _order(reader: Reader) -> SetOrder:
    return SetOrder(tuple(reader.list_of(_read_side_in_order)))


def _read_side_in_order(reader: Reader) -> str:
    side = take_side(reader)
    if side is None and reader.at(*ORDERING_WORDS):
        raise reader.loose("Name only the sides, in their order of play, as in `order blue red`.")
    if side is None and reader.reach_of(take_named_unit):
        raise Refusal(f"`order` names the sides, and {reader.peek().text} is a unit. To have it shoot, use `fire`.")
    return side or read_new_name(reader)


RECORD.bare_verb("undo", "Takes back the last line that changed the game.", Rewind("undo"))
RECORD.bare_verb("redo", "Restores it, with the same dice.", Rewind("redo"))


@RECORD.verb(
    "fix",
    {
        "fix 14 10": "Changes roll 14 to 10, and plays the later lines again with their dice.",
        "fix last 10": "Changes the latest roll.",
    },
    words=("last",),
)
def _fix(reader: Reader) -> Fix:
    if reader.take("last"):
        return Fix(max(reader.game.rolls, 1), read_typed_roll(reader))
    unit = take_named_unit(reader)
    if unit:
        raise Refusal(f"`fix` takes a roll's number, as in `fix 14 10`. `find {quoted(unit.name)}` lists its rolls.")
    return Fix(read_roll_number(reader), read_typed_roll(reader))


def read_roll_number(reader: Reader) -> int:
    if reader.peek().kind is Kind.NUMBERED:
        return int(reader.advance().word[1:])
    return reader.number("a roll's number")


@RECORD.verb(
    "resume",
    {"resume": "Plays the lines that a `fix` set aside, up to a roll that has no die.", "resume drop": "Forgets them."},
    words=("drop",),
)
def _resume(reader: Reader) -> Resume:
    return Resume(drops=bool(reader.take("drop")))


@RECORD.verb("note", {"note Blue disputes the range": "Adds to the record."})
def _note(reader: Reader) -> Note:
    if reader.peek().is_joined:
        reader.take(":")
    text = reader.free_text()
    if not text:
        raise reader.expected("the text of the note")
    return Note(text)


@RECORD.verb(
    "rule", {"rule units.hvy.needs = 10": "Sets a house rule from now on. `export rules` shows what can change."}
)
def _rule(reader: Reader) -> ChangeRules:
    if reader.done:
        raise reader.expected("a key and a value")
    return ChangeRules(read_changes(reader.rest(), one_line=True))


QUERIES.bare_verb("status", "Shows the turn, its missiles, the craters and the disabled units.", Ask("status"))
QUERIES.bare_verb("score", "Shows the points that each side has lost to detonations.", Ask("score"))
QUERIES.bare_verb("craters", "Lists the game's craters.", Ask("craters"))
QUERIES.bare_verb("units", "Lists the roster.", Ask("units"))


@QUERIES.verb(
    "look",
    {
        "look 0712": "Describes a hex: its terrain, its movement cost and what stands in it.",
        "look Thor": "Shows a unit's record sheet. During a flight it says whether the unit can shoot, and if not why.",
    },
    completes=("units",),
)
def _look(reader: Reader) -> Look:
    if reader.at_hex():
        return Look(reader.hex(reader.game.stacks()))
    return Look(read_unit(reader, "a hex or a unit's name").name)


@QUERIES.verb(
    "odds",
    {
        "odds": "Shows the flying missile's chances. On a route it also shows the risk to each unit.",
        "odds mcrl1 to 0110": "Shows that `plan` in full, with its route and the chances under 1%.",
    },
    words=("to", "via", "safest", "by"),
    completes=("units", "sides"),
)
def _odds(reader: Reader) -> Command:
    if reader.done:
        return Ask("odds")
    return Forecast(read_plan(reader).launch, in_detail=True)


@QUERIES.verb(
    "table",
    {
        "table": "Shows the damage dice that wait, or else the table of the latest detonation.",
        "table hvy 3 forest": "Shows what a full and a reduced blast do to that target at that distance, at any time.",
        "table Thor 2": "The same for a unit on the roster. So do `town 4`, `building 30 sp 1` and `disabled gev 5`.",
    },
    words=("at", "in", "disabled", "damaged", "road", "sp"),
    completes=("types", "units", "terrain"),
)
def _table(reader: Reader) -> Command:
    if reader.done:
        return Ask("table")
    return read_damage_question(reader)


QUERIES.bare_verb("rules", "Lists the house rules in force.", Ask("rules"))


@QUERIES.verb(
    "help",
    {"help": "Lists the commands.", "help fire": "Explains one. Also `help types` and `help tables`."},
    aliases=("?",),
    words=("types", "tables"),
    completes=("commands",),
)
def _help(reader: Reader) -> Help:
    if reader.done:
        return Help()
    if not reader.peek().word:
        raise reader.expected("a command")
    return Help(reader.advance().word)


@ADVICE.verb(
    "aim",
    {
        "aim mcrl1": "Lists the three best places to send that crawler's missile. Changes nothing.",
        "aim 0304 by red": "The same for a missile from that hex.",
        "aim red": "Lists the best place for each of that side's loaded crawlers, best first.",
        "aim": "The same for the side whose turn it is. For a lone crawler, it lists three places.",
    },
    words=("by",),
    completes=("units", "sides"),
)
def _aim(reader: Reader) -> Aim:
    if reader.done:
        return Aim()
    crawler = take_crawler(reader)
    if not (crawler or reader.at_hex()):
        reader.take("by")
        return Aim(side=read_side(reader))
    start = crawler.name if crawler else read_launch_hex(reader)
    if reader.at("to", "at"):
        raise Refusal("`aim` finds the target itself. For a target that you have chosen, type `plan` in its place.")
    if not reader.take("by"):
        return Aim(start)
    return Aim(start, read_side(reader) if reader.game.sides else read_new_name(reader))
