"""Reading a `unit` line.

Semicolons part the line into groups that share nothing. A group is a list of entries, and an entry is a count and a
type followed by details: hexes, a name and settings. A detail may have been meant for several entries of its group,
and a count or points for all of an entry's units together. Each such place gives the line a second meaning.
"""

from dataclasses import dataclass, field

from fizzle.core import limits
from fizzle.core.commands.table import AddUnits, Force, Setting
from fizzle.core.language.phrases import Counted, read_counted, read_new_name, take_counted
from fizzle.core.language.reader import Reader
from fizzle.core.language.readers.settings import Written, meant_by, take_setting
from fizzle.core.language.tokens import Kind
from fizzle.core.language.words import POINTS_WORDS, STRENGTH_WORDS
from fizzle.core.model.geometry.hexes import Hex, numbered_hex
from fizzle.core.model.parts import Part
from fizzle.core.model.tables import UnitType
from fizzle.core.wording import counted, spaced

_BULLETS = ("-", "—", "*", "•", "·")
_FIGURES = ("squads", "sp", "defence", "points", *Part)


@dataclass
class _Entry:
    force: Counted
    type: UnitType
    hexes: list[Hex] = field(default_factory=list)
    name: str | None = None
    written: list[Written] = field(default_factory=list)
    says_each: bool = False
    has_a_detached_setting: bool = False
    """Whether a comma or `and` stands before one of its settings."""
    follows_and: bool = False
    needs_a_separator: bool = False
    """Whether it ends in words that could as well belong to a type straight after them."""

    def fits(self, setting: Setting) -> bool:
        kinds = {"squads": ("infantry",), "sp": ("building",), "defence": ("armour", "truck", "post", "train")}
        if setting.name in list(Part):
            return self.type.kind == "ogre"
        return setting.name not in kinds or self.type.kind in kinds[setting.name]


def read_forces(reader: Reader) -> AddUnits:
    _skip_list_mark(reader)
    hex_first = _at_a_hex(reader)
    groups = [[_read_entry(reader, hex_first=hex_first)]]
    while not reader.done:
        separator = reader.take_separator()
        if not separator and groups[-1][-1].needs_a_separator and reader.reach_of(take_counted):
            raise reader.loose("It is unclear where one unit ends and the next begins. Put a comma between them.")
        if separator == ";":
            groups.append([])
        follows_and = reader.peek(-1).word == "and"
        groups[-1].append(_read_entry(reader, hex_first=hex_first))
        groups[-1][-1].follows_and = follows_and
    for group in groups:
        _share_hexes(reader, group[::-1] if hex_first else group)
        _share_settings(reader, group)
    return AddUnits(tuple(force for group in groups for entry in group for force in _forces_of(reader, entry)))


def _skip_list_mark(reader: Reader) -> None:
    length = 0
    if reader.at(*_BULLETS):
        length = 1
    elif reader.at_small_number() and reader.peek(1).word in (".", ")") and reader.peek(1).is_joined:
        length = 2
    if not (reader.peek(length).is_joined and reader.at_number(length)):
        reader.position += length


def _at_a_hex(reader: Reader) -> bool:
    """Whether the next number is a hex. Three digits may instead be a figure, or a count such as that of `105 gev`."""
    word, after = reader.peek().word, reader.peek(1).word
    if not reader.at_hex() or len(word) > 3:
        return reader.at_hex()
    if (after in POINTS_WORDS or after in STRENGTH_WORDS.first_words) and not reader.at_number(2):
        return after == "missile"  # As in `708 missile tank`. No Ogre has that many missiles.
    if not reader.reach_of(take_counted) or int(word) > limits.COUNT:
        return after not in ("x", "×")
    board, hex_ = reader.game.board, numbered_hex(*divmod(int(word), 100))
    if after in ("x", "×") or not (board and hex_ in board):
        return False
    reader.advance()
    is_a_hex = reader.choose("count or hex", reader.position - 1, f"a count of {word}", f"hex {hex_}")
    reader.position -= 1
    return bool(is_a_hex)


def _read_hexes(reader: Reader) -> tuple[list[Hex], bool]:
    """Read a list of hexes, and return it with whether it has separators in it."""
    hexes, has_separators = [reader.hex()], False
    while True:
        start = reader.position
        separator = reader.take_separator()
        if separator == ";" or not _at_a_hex(reader):
            reader.position = start
            return hexes, has_separators
        hexes.append(reader.hex())
        has_separators |= bool(separator)


def _take_sp_before_a_type(reader: Reader) -> Written | None:
    start = reader.position
    if reader.at_number() and reader.peek(1).word == "sp":
        written = take_setting(reader)
        if reader.reach_of(take_counted):
            return written
    reader.position = start
    return None


def _read_entry(reader: Reader, *, hex_first: bool) -> _Entry:
    hexes: list[Hex] = []
    if hex_first and _at_a_hex(reader):
        hexes, _ = _read_hexes(reader)
        reader.take(":")
    sp = _take_sp_before_a_type(reader)
    force = read_counted(reader, is_a_roster=True)
    entry = _Entry(force, reader.game.rules.types[force.code], hexes)
    if sp:
        _add_setting(reader, entry, sp)
    while _take_detail(reader, entry, may_take_hexes=not hex_first):
        pass
    if force.is_plural and force.given is None and len(entry.hexes) < 2 and not _own_squads(entry):
        reader.position = force.start
        raise reader.loose(f"Say how many, as in `2 {force.code}`. A plural needs its count before it.")
    return entry


def _take_detail(reader: Reader, entry: _Entry, *, may_take_hexes: bool) -> bool:
    """Read one more thing that the line says about the entry, and say whether there was one."""
    if reader.take("each"):
        entry.says_each = True
    elif may_take_hexes and not entry.hexes and (reader.take("in", "at") or _at_a_hex(reader)):
        entry.hexes, entry.needs_a_separator = _read_hexes(reader)
    elif not entry.name and (reader.take("as") or reader.peek().kind is Kind.QUOTED):
        entry.name = read_new_name(reader)
        entry.needs_a_separator = reader.peek(-1).kind is not Kind.QUOTED and not reader.at_number()
    elif reader.take("("):
        for written in reader.list_of(_read_setting, until=lambda: reader.at(")")):
            _add_setting(reader, entry, written)
        reader.need(")")
    elif reader.take("with"):
        _add_setting(reader, entry, _read_setting(reader))
        entry.needs_a_separator = True
    elif _is_at_its_setting(reader, entry):
        entry.has_a_detached_setting |= bool(reader.take_separator())
        _add_setting(reader, entry, _read_setting(reader))
        entry.needs_a_separator = True
    else:
        return False
    return True


def _read_setting(reader: Reader) -> Written:
    written = take_setting(reader)
    if written is None:
        raise reader.expected("a figure with its name, such as `30 treads`, `40 sp` or `points 6`")
    return written


def _add_setting(reader: Reader, entry: _Entry, written: Written) -> None:
    is_a_second_count = written.setting.name == "squads" and entry.force.given
    if not entry.fits(written.setting) or is_a_second_count:
        words, reader.position = reader.since(written.start), written.start
        raise reader.loose(
            f"`{words}` is no figure for `{reader.since(entry.force.start).strip(' ,(')}`. Leave it out."
        )
    entry.written.append(written)


def _is_at_its_setting(reader: Reader, entry: _Entry) -> bool:
    """Whether a setting of this entry comes next, and not the next entry. `2 main` and `2 squads` could be either."""
    start = reader.position
    with reader.looking_ahead():
        separator = reader.take_separator()
        as_a_setting, as_a_force = reader.reach_of(take_setting), reader.reach_of(take_counted)
        if separator == ";" or not as_a_setting or (separator and reader.reach_of(_take_sp_before_a_type)):
            return False
        if as_a_setting != as_a_force:
            return as_a_setting > as_a_force
        setting = _read_setting(reader).setting
        end = reader.position
    if not entry.fits(setting) or (setting.name == "squads" and entry.force.given):
        return False
    if entry.written or (setting.name == "squads" and not separator):
        return True
    reader.position = end
    figure = f"{setting.amount} {setting.name}"
    is_its_own = reader.choose("figure or unit", entry.force.start, f"{figure} besides", f"one that has {figure}")
    reader.position = start
    return bool(is_its_own)


def _share_hexes(reader: Reader, group: list[_Entry]) -> None:
    """Give entries that have no hex the hexes of the entry after them, if that is meant by `hvy and msl 0505`."""
    unplaced: list[_Entry] = []
    for entry in group:
        if not entry.hexes:
            unplaced.append(entry)
            continue
        if unplaced and not entry.name:
            meanings = f"only the {entry.type.name} in {spaced(entry.hexes)}", f"all of them in {spaced(entry.hexes)}"
            if reader.choose("hex for one or all", min(each.force.start for each in group), *meanings):
                for other in unplaced:
                    other.hexes = entry.hexes
        unplaced = []


def _share_settings(reader: Reader, group: list[_Entry]) -> None:
    """Give entries that have no settings those of the entry after them, if that is meant by `hvy and gev disabled`."""
    plain: list[_Entry] = []
    for entry in group:
        if not entry.written:
            plain.append(entry)
            continue
        shared = [each for each in entry.written if each.setting.name != "squads"]
        ends_a_list = entry.has_a_detached_setting or entry.follows_and
        words = [each for each in shared if each.setting.name not in _FIGURES]
        if words and entry is group[-1] and not ends_a_list and any(other.hexes or other.name for other in plain):
            shared, ends_a_list = words, True  # A last word such as `hidden` may reach past hexes. A figure does not.
        others = [other for other in plain if ends_a_list or not (other.hexes or other.name)]
        others = [other for other in others if shared and all(other.fits(each.setting) for each in shared)]
        if others:
            what = spaced(each.setting.name for each in shared)
            meanings = f"`{what}` for only the {entry.type.name}", f"`{what}` for all of them"
            if reader.choose("setting for one or all", others[0].force.start, *meanings):
                for other in others:
                    other.written = shared
        plain = []


def _own_squads(entry: _Entry) -> Written | None:
    """Return the setting that gives the count of some infantry, as in `Marines 2 squads`."""
    return next((each for each in entry.written if each.setting.name == "squads" and each.is_bare), None)


def _forces_of(reader: Reader, entry: _Entry) -> list[Force]:
    squads = _own_squads(entry)
    number = entry.force.given or 1
    if squads and squads.setting.amount:
        number = squads.setting.amount
        limits.enforce(number, limits.COUNT, "a count is", "of a kind", "Use a smaller one.")
        entry.written.remove(squads)
    number = _number_in_each_hex(reader, entry, number)
    in_all = number * entry.force.counters * max(len(entry.hexes), 1)
    written = [_for_each_unit(reader, entry, each, in_all) for each in entry.written]
    force = Force(entry.force.code, number, tuple(entry.hexes), entry.name, meant_by(reader, written))
    return [force] * entry.force.counters


def _number_in_each_hex(reader: Reader, entry: _Entry, number: int) -> int:
    """Return how many units go in each hex. A count with several hexes could be for each, or in all."""
    hexes = len(entry.hexes)
    if hexes < 2 or number == 1 or entry.says_each:
        return number
    if number % hexes == 0:
        in_all_first = number == hexes
        numbers = (number // hexes, number) if in_all_first else (number, number // hexes)
        meanings = (f"{each} in each hex" for each in numbers)
        return numbers[reader.choose("count for each or in all", entry.force.start, *meanings)]
    if entry.type.kind == "infantry" and number <= reader.game.rules.sizes.squads_in_counter:
        return number  # One counter in each hex.
    reader.position = entry.force.start
    take_counted(reader)
    raise reader.loose(
        f"{number} cannot be shared evenly by {hexes} hexes. Say `each`, or give each hex its own count."
    )


def _for_each_unit(reader: Reader, entry: _Entry, written: Written, units: int) -> Written:
    """Return a setting as it applies to one unit. The points of several units could be for each, or in all."""
    setting = written.setting
    says_each = written.says == "each" or (entry.says_each and len(entry.hexes) < 2)
    if setting.name != "points" or units == 1 or says_each:
        return written
    each, remainder = divmod(setting.amount, units)
    if remainder:
        reader.position = written.start + 2
        raise reader.loose(f"{setting.amount} points cannot be shared evenly by {units}. Say `each` after them.")
    meanings = f"{counted(setting.amount, 'point')} in all", f"{counted(setting.amount, 'point')} each"
    if reader.choose("points for each or in all", written.start, *meanings):
        return written
    return written._replace(setting=Setting("points", each))
