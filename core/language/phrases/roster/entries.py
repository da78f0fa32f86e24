"""Reading the entries of a `unit` line. Each is a force, with its hexes, its name and its figures."""

from contextlib import suppress
from dataclasses import dataclass, field

from fizzle.core import limits
from fizzle.core.errors import Ambiguous, Choice, Outdated, Refusal
from fizzle.core.language.phrases.forces import Force, read_count, read_force, type_ahead
from fizzle.core.language.phrases.names import read_new_name
from fizzle.core.language.phrases.roster.entry_hexes import at_sure_hex, question_large_count, read_entry_hexes
from fizzle.core.language.phrases.roster.list_marks import question_list_number, take_list_mark
from fizzle.core.language.phrases.roster.settings import Setting, at_points, take_setting
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.language.tokens.token import Kind, Token
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex

_BEFORE_A_NAME = ("as", "called", "named")
_EACH = Phrases(dict.fromkeys(("each", "each of", "each of hexes", "each hex", "apiece", "per hex"), True))


@dataclass
class Entry:
    """One item of a `unit` line: so many of a type, with the hexes, name and settings that the line gives them."""

    force: Force
    start: int
    end: int
    """`line[start:end]` is the entry as it was typed, without any hexes that stand before it."""
    hexes: list[Hex]
    parting: str
    """The text between the entry before and this one, such as `, and`."""
    name: str | None = None
    name_token: Token | None = None
    settings: list[Setting] = field(default_factory=list)
    says_each: bool = False
    is_released: bool = True
    """Whether release 1.1 could read it."""


class EntryReader:
    """Reads the entries of one `unit` line."""

    def __init__(self, reader: Reader, game: Game) -> None:
        self.reader, self.game = reader, game
        self.entries: list[Entry] = []
        self.list_marks: list[str] = []
        self.hex_first = False
        """Whether hexes stand before their forces on this line."""
        self._shared: list[Hex] = []

    @property
    def is_released(self) -> bool:
        """Whether release 1.1 could read the line so far."""
        marks_were_counts = all(mark.rstrip(".").isdigit() for mark in self.list_marks)
        return marks_were_counts and all(entry.is_released for entry in self.entries)

    def read_all(self) -> None:
        while not self.entries or self.reader.more():
            self._read_entry()

    def _read_entry(self) -> None:
        reader = self.reader
        parting = reader.text[self.entries[-1].end : reader.peek().start].strip() if self.entries else ""
        counts_squads = reader.at_number() and reader.peek(2).word == "of"  # As in `2. squads of inf`.
        if not (counts_squads or match_type(reader, self.game)[0]):
            self.list_marks += filter(None, [take_list_mark(reader)])
        if not self.entries:
            question_list_number(reader)
            self.hex_first = at_sure_hex(reader)
        question_large_count(reader, self.game, released=self.is_released)
        hexes = self._shared
        if self.hex_first and at_sure_hex(reader):
            hexes = read_entry_hexes(reader, self.game, before_force=True)
            self._shared = hexes if reader.take(":") else []
            reader.take("to", ",")
        entry = self._read_force(hexes, parting)
        self.entries.append(entry)
        while self._take_detail(entry):
            entry.end = reader.peek(-1).end
        if entry.says_each and not (entry.hexes or entry.settings):
            raise reader.expected("the hexes that `each` refers to", " Without hexes, give the whole count.")

    def _read_force(self, hexes: list[Hex], parting: str) -> Entry:
        """Read a count and a type, with any name or setting before the type, and return them as a new entry.

        `hexes` are those that came before it, and `parting` is the text between it and the previous entry.
        """
        reader, game = self.reader, self.game
        start = reader.peek().start
        name = read_new_name(reader, game.rules) if reader.peek().kind is Kind.QUOTED else None
        settings = self._take_figure_before_type(reader)
        count = read_count(reader, game)
        settings += self._take_figure_before_type(reader)
        if not match_type(reader, game)[0]:
            if reader.peek(1).word == "loose":
                reader.take("a", "an", "the")
            reader.take("loose")
        force = read_force(reader, game, count)
        self._refuse_shared_word(force)
        is_released = not (name or settings)
        return Entry(force, start, reader.peek(-1).end, hexes, parting, name, None, settings, is_released=is_released)

    def _refuse_shared_word(self, force: Force) -> None:
        """Refuse `Mark V Ogre missiles` with no number, which release 1.0 took for an Ogre and a loose missile."""
        reader, last = self.reader, force.words[-1]
        is_shared = last.word == "ogre" and reader.peek().word in ("missile", "missiles")
        has_a_number = reader.peek(1).kind in (Kind.SMALL_NUMBER, Kind.MARK, Kind.LINK) or "/" in reader.peek(1).word
        if is_shared and not has_a_number and not match_type(reader, self.game)[0]:
            message = "Say how many missiles the Ogre has, as in `with 2 missiles`."
            raise Outdated(message, reader.edited((last.start, last.start, ",")))

    def _take_figure_before_type(self, reader: Reader) -> list[Setting]:
        """Read any setting before a type, as in `30 sp laser`, `D2 CP` or `disabled hvy`. Return it, or `[]`."""
        ahead = reader.fork()
        if type_ahead(ahead, self.game):
            return []
        with suppress(Refusal):
            setting = take_setting(ahead, self.game, [])
            if setting and (setting.name == "sp" or not setting.is_strength) and match_type(ahead, self.game)[0]:
                reader.position = ahead.position
                return [setting]
        return []

    def _take_detail(self, entry: Entry) -> bool:
        """Read one more thing that the line says about the entry, and say whether there was one."""
        return (
            self._take_sp(entry)
            or self._take_each(entry)
            or self._take_hexes(entry)
            or self._take_name(entry)
            or self._take_brackets(entry)
            or self._take_setting(entry)
        )

    def _take_sp(self, entry: Entry) -> bool:
        """Read `sp 40` or `40 sp` as the entry's structure points if it comes next, and say whether it did."""
        reader = self.reader
        if any(setting.name == "sp" for setting in entry.settings):
            return False
        if reader.at_number() and reader.peek(1).word == "sp" and not reader.at_number(2):
            points = reader.number("its SP")
            reader.advance()
        elif reader.peek().word == "sp" and reader.at_number(1):
            reader.advance()
            points = reader.number("its SP")
        else:
            return False
        limits.enforce(points, limits.STRUCTURE_POINTS, "a building has", "SP", "Use fewer.")
        entry.settings.append(Setting("sp", points, is_released=True))
        return True

    def _take_each(self, entry: Entry) -> bool:
        if match_type(self.reader, self.game)[0] or not self.reader.take_phrase(_EACH):
            return False
        entry.says_each = True
        return True

    def _take_hexes(self, entry: Entry) -> bool:
        reader = self.reader
        if entry.hexes or at_points(reader):
            return False
        colon = reader.take(":", "to")
        preposition = reader.take("at", "in", "on")
        leads_to_a_hex = preposition or reader.at_hex() or reader.at_large_number()
        if colon and not leads_to_a_hex and (self._take_name(entry) or self._take_setting(entry)):
            return True
        if preposition:
            self._take_each(entry)
        if colon or preposition or (not self.hex_first and (reader.at_hex() or reader.at_large_number())):
            entry.hexes = read_entry_hexes(reader, self.game, before_force=False)
            return True
        return False

    def _take_name(self, entry: Entry) -> bool:
        reader = self.reader
        if entry.name:
            return False
        if reader.peek().word == "," and reader.peek(1).kind is Kind.QUOTED:
            ahead = reader.fork()
            ahead.position += 2
            if not type_ahead(ahead, self.game):
                reader.advance()
        if reader.peek().kind is Kind.QUOTED:
            entry.is_released = False
        elif not reader.take(*_BEFORE_A_NAME):
            return False
        entry.name_token = reader.peek()
        entry.name = read_new_name(reader, self.game.rules)
        return True

    def _take_brackets(self, entry: Entry) -> bool:
        """Read any brackets after the entry, add their settings to it, and say whether it read them.

        They hold settings, as in `(30 treads, 2 missiles)`, or the type's other name, as in `(HVY)`.
        """
        reader, game = self.reader, self.game
        ahead = reader.fork()
        if not ahead.open_brackets():
            return False
        settings = list(entry.settings)
        code, length = match_type(ahead, game)
        if code == entry.force.code:
            ahead.position += length
        end = reader.text.index(")", reader.peek().start)
        while ahead.more() and ahead.peek().start < end:
            setting = take_setting(ahead, game, settings)
            if setting is None:
                return False
            settings.append(setting)
        reader.open_brackets()
        while reader.peek().start <= end and not reader.done:
            reader.advance()
        entry.settings, entry.is_released = settings, False
        return True

    def _take_setting(self, entry: Entry) -> bool:
        """Add the next setting, such as `30 treads` or `disabled`, to the entry, and say whether there was one.

        Words that start another entry are left unread. Refuse a setting that could belong to either.
        """
        reader, game = self.reader, self.game
        ahead = reader.fork()
        if not ahead.more() or (ahead.at_large_number() and not at_points(ahead)):
            return False
        if self._take_figure_before_type(ahead.fork()) and (reader.at_a_break or self._has_figure_first(entry)):
            return False
        code = type_ahead(ahead, game)
        if code:
            if game.rules.types[code].kind != "weapon" or game.rules.types[entry.force.code].kind != "ogre":
                return False
            if not entry.settings:
                raise self._parts_or_loose_weapons(entry, ahead)
        setting = take_setting(ahead, game, entry.settings)
        if setting is None:
            return False
        reader.position = ahead.position
        code = match_type(reader, game)[0]
        if code and game.rules.types[code].kind != "weapon":
            words = reader.text[setting.start : setting.end]
            raise Refusal(f"`{words}` stands between two types. Put a comma before or after it.")
        entry.settings.append(setting)
        entry.is_released = False
        return True

    def _has_figure_first(self, entry: Entry) -> bool:
        return any(0 < setting.end <= entry.force.words[0].start for setting in entry.settings)

    def _parts_or_loose_weapons(self, ogre: Entry, ahead: Reader) -> Ambiguous:
        reader, game = self.reader, self.game
        start = ahead.peek().start
        weapons = read_force(ahead, game, read_count(ahead, game))
        words = reader.text[start : ahead.peek(-1).end]
        type_start = weapons.span[0]
        return Ambiguous(
            reader.text[ogre.start : ahead.peek(-1).end],
            Choice(f"a whole Ogre, and {words} besides", reader.edited((type_start, type_start, "loose"))),
            Choice(f"an Ogre that has {words} left", reader.edited((ogre.end, start, "with"))),
            released=self.is_released,
        )
