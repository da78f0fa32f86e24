"""Reading what a line says about a unit's state and figures, such as `disabled`, `D2` or `lost 39 treads`."""

import re
from enum import Enum, auto
from typing import NamedTuple

from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.names import read_side
from fizzle.core.language.phrases.number_words import NUMBER_WORDS
from fizzle.core.language.phrases.vocabulary import PART_WORDS, with_plurals
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import UNIT_STATES

HIDDEN, SEEN = SIGHTS = ("hidden", "seen")


class Sense(Enum):
    """What a setting's number stands for."""

    BARE = auto()
    """What is left, though no word says so."""
    LEFT = auto()
    LOST = auto()
    GAINED = auto()
    DASHED = auto()
    """It follows a dash, which may or may not be a minus sign."""


class Setting(NamedTuple):
    """One thing that a line says about a unit."""

    name: str
    """A state, one of `SIGHTS`, `side`, `defence`, `points`, `squads`, `sp` or an Ogre's part. `17/56` has none."""
    amount: int | None = None
    """None for a loss that gives no number, as in `lost its main`."""
    sense: Sense = Sense.BARE
    out_of: int | None = None
    """The 56 of `17/56`."""
    side: str = ""
    start: int = 0
    end: int = 0
    """`line[start:end]` is the setting as it was typed."""
    number_first: bool = False
    leads_losses: bool = False
    """Whether a `lost` stands before it, which may cover the next setting too."""
    is_released: bool = False
    """Whether a `set` line of release 1.1 could be written this way."""

    @property
    def is_strength(self) -> bool:
        return self.name not in (*UNIT_STATES, *SIGHTS, "side", "defence", "points")

    @property
    def is_bare(self) -> bool:
        """Whether it is a strength with nothing to show that its number is what is left."""
        return self.is_strength and self.sense is Sense.BARE and self.out_of is None


_STATES = Phrases({"dead": "destroyed", "killed": "destroyed", **{str(each): each for each in UNIT_STATES}})
_FURTHER_PARTS = {
    "squad": "squads",
    "structure point": "sp",
    "ogre missile": Part.MISSILE,
    "external missile": Part.MISSILE,
    **dict.fromkeys(("ap gun", "antipersonnel gun", "anti-personnel", "anti-personnel gun"), Part.AP),
}
_PARTS = Phrases({"sp": "sp", **with_plurals(_FURTHER_PARTS), **PART_WORDS.meanings})
_LEADS = Phrases(
    dict.fromkeys(("with", "with only", "has", "has only", "have", "only", "down to", "is down to"), Sense.LEFT)
    | dict.fromkeys(("is", "are", "is now", "now"), Sense.LEFT)
    | dict.fromkeys(("lost", "loses", "lose", "has lost", "have lost", "minus", "less", "missing"), Sense.LOST)
)
_TAILS = Phrases(
    dict.fromkeys(("left", "remaining", "remain", "remains"), Sense.LEFT) | dict.fromkeys(("lost", "gone"), Sense.LOST)
)
_AMOUNT_WORDS = {"a": 1, "an": 1, "no": 0, "none": 0, "zero": 0}
_DEFENCE_WORDS = ("defence", "defense", "def")
_POINTS_WORDS = ("points", "point", "pts", "vp", "vps")
_POINTS = Phrases(dict.fromkeys((*_POINTS_WORDS, "victory points"), "points"))
_DEFENCE = re.compile(r"d([0-9]{1,2})")
_SIGNED = re.compile(r"([-–−+])([0-9]{1,3})")
_FRACTION = re.compile(r"([0-9]{1,3})/([0-9]{1,3})")
_JOINED = re.compile(r"([0-9]{1,3})-?(sp|ap|treads?)")


def starts_a_setting(word: str) -> bool:
    if word in ("side", "worth", *SIGHTS, *_DEFENCE_WORDS):
        return True
    return any(word in table.first_words for table in (_STATES, _PARTS, _LEADS, _POINTS))


def take_setting(reader: Reader, game: Game, earlier: list[Setting]) -> Setting | None:
    """Read a setting if one comes next. `earlier` holds those that the line has already given for the unit."""
    start, first = reader.position, reader.peek()
    lead = reader.take_phrase(_LEADS)
    setting = None
    if lead is not Sense.LOST:
        setting = _take_state_side_or_defence(reader, game) or _take_points(reader)
    if setting is None:
        setting = _take_strength(reader, lead, earlier)
    if setting is None:
        reader.position = start
        return None
    return setting._replace(start=first.start, end=reader.peek(-1).end, is_released=setting.is_released and not lead)


def _take_state_side_or_defence(reader: Reader, game: Game) -> Setting | None:
    state = reader.take_phrase(_STATES)
    if state:
        return Setting(state, is_released=True)
    if reader.peek().word in SIGHTS:
        return Setting(reader.advance().word)
    if reader.take("side"):
        return Setting("side", side=read_side(reader, game), is_released=True)
    if reader.take(*_DEFENCE_WORDS):
        reader.take("=", ":", "to")
        return Setting("defence", reader.number("its defence"), is_released=True)
    defence = _DEFENCE.fullmatch(reader.peek().word)
    if defence:
        reader.advance()
        return Setting("defence", int(defence[1]))
    return None


def at_points(reader: Reader) -> bool:
    """Whether the next number is a unit's points, as in `120 points`, and not the hex of `0120 points 30`."""
    return reader.peek(1).word.rstrip(")") in _POINTS_WORDS and not reader.at_number(2)


def _take_points(reader: Reader) -> Setting | None:
    """Read a unit's victory points: `points 30`, `30 points` or `worth 30`."""
    if reader.take_phrase(_POINTS):
        reader.take("=", ":", "to")
        if not reader.at_number():
            raise Refusal("Say how many points it is worth, as in `points 30`.")
        return Setting("points", reader.number("its points"))
    ahead = reader.fork()
    says_worth = ahead.take("worth")
    if not ahead.at_number():
        return None
    points = ahead.number("its points")
    if not (ahead.take_phrase(_POINTS) or says_worth):
        return None
    reader.position = ahead.position
    return Setting("points", points)


def _take_strength(reader: Reader, lead: Sense | None, earlier: list[Setting]) -> Setting | None:
    """Read a part and its number, in either order, and work out whether the number is what is left, lost or gained.

    `lead` is the sense of any word before it, such as `lost`. A `lost` among the `earlier` settings may cover it too.
    Refuse words that contradict each other.
    """
    if lead is Sense.LOST:
        reader.take("its", "the")
    setting = _take_part_first(reader, lead) or _take_number_first(reader)
    if setting is None:
        return None
    tail = _take_tail(reader, setting)
    senses = {sense for sense in (lead, setting.sense, tail) if sense not in (None, Sense.BARE)}
    if len(senses) > 1:
        senses.discard(Sense.DASHED)
    if len(senses) > 1 and not (lead is Sense.LEFT and tail is Sense.LOST):
        raise Refusal(f"That gives the {setting.name} both as lost and as left. Give one or the other.")
    if tail is Sense.LOST and any(each.is_bare for each in earlier):
        raise Refusal("It is unclear how much of that is lost. Put `lost` before the losses, or `left` after the rest.")
    if tail:
        return setting._replace(sense=tail, is_released=False)
    if senses:
        return setting._replace(sense=senses.pop(), leads_losses=lead is Sense.LOST)
    if earlier and earlier[-1].leads_losses and _is_alike(earlier[-1], setting):
        return setting._replace(sense=Sense.LOST, leads_losses=True)
    return setting


def _is_alike(before: Setting, setting: Setting) -> bool:
    """Whether two settings are written alike, so that one `lost` covers both: `lost 1 main and 2 missiles`."""
    return setting.out_of is None and (before.number_first == setting.number_first or before.amount is None)


def _take_tail(reader: Reader, setting: Setting) -> Sense | None:
    """Read a word such as `left` or `lost` that ends a setting. A `lost` that begins the next one is left unread."""
    if setting.number_first and setting.amount and reader.take("destroyed"):
        return Sense.LOST
    ahead = reader.fork()
    tail = ahead.take_phrase(_TAILS)
    if tail is Sense.LOST and not ahead.at_a_break:
        return None
    reader.position = ahead.position
    return tail


def _take_part_first(reader: Reader, lead: Sense | None) -> Setting | None:
    part = reader.take_phrase(_PARTS)
    if part is None:
        return None
    if lead is Sense.LOST and reader.at_a_break:
        return Setting(part)
    if reader.take("destroyed", "lost", "gone"):
        if reader.at_a_break:
            return Setting(part, sense=Sense.LOST)
        reader.position -= 1
    is_dashed = reader.peek().text in ("-", "–")
    is_loss = bool(reader.take("lost", "minus", "less"))
    reader.take("=", ":", "to")
    start, in_digits = reader.position, reader.at_number()
    setting = _take_amount(reader)
    if setting is None:
        raise reader.expected(f"how many {part} it has left")
    setting = setting._replace(name=part, is_released=in_digits and reader.position == start + 1 and not is_loss)
    if is_loss:
        return setting._replace(sense=Sense.LOST)
    if is_dashed and setting.amount and setting.sense is Sense.BARE and setting.out_of is None:
        return setting._replace(sense=Sense.DASHED)
    return setting


def _take_number_first(reader: Reader) -> Setting | None:
    joined = _JOINED.fullmatch(reader.peek().word)
    if joined:
        reader.advance()
        return Setting(_PARTS.meanings[joined[2]], int(joined[1]), number_first=True)
    setting = _take_amount(reader)
    if setting is None:
        return None
    reader.take("of")
    reader.take("its")
    part = reader.take_phrase(_PARTS)
    if part is None and (setting.out_of is None or not reader.at_a_break):
        return None
    return setting._replace(name=part or "", number_first=True)


def _take_amount(reader: Reader) -> Setting | None:
    """Read a number such as `17`, `two`, `no`, `-39`, `17/56` or `17 of 56`, as a setting that has no name yet."""
    word = reader.peek().word
    signed, fraction = _SIGNED.fullmatch(word), _FRACTION.fullmatch(word)
    amount = reader.take_phrase(NUMBER_WORDS)
    if amount is None:
        if not (signed or fraction or reader.at_number() or word in _AMOUNT_WORDS):
            return None
        reader.advance()
        if signed:
            return Setting("", int(signed[2]), Sense.GAINED if signed[1] == "+" else Sense.LOST)
        if fraction:
            return Setting("", int(fraction[1]), out_of=int(fraction[2]))
        if word in ("no", "none"):
            return Setting("", 0, Sense.LEFT)
        amount = _AMOUNT_WORDS[word] if word in _AMOUNT_WORDS else int(word)
    if reader.peek().word == "out" and reader.peek(1).word == "of":
        reader.advance()
    if reader.peek().text.casefold() in ("of", "/") and reader.at_number(1):
        reader.advance()
        return Setting("", amount, out_of=reader.number("how many it began with"))
    return Setting("", amount)
