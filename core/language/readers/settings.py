"""Reading what a line says about a unit's state and figures, such as `disabled`, `D2` or `lost 9 treads`."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from fizzle.core.commands.table import SIGHTS, Setting
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases import read_side
from fizzle.core.language.reader import SEPARATORS, Reader
from fizzle.core.language.words import NUMBER_WORDS, POINTS_WORDS, STATE_WORDS, STRENGTH_WORDS
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import UNIT_STATES
from fizzle.core.wording import listed

_HARMED = ("destroyed", "disabled")
_DEFENCE = re.compile(r"d([0-9]{1,2})")


class Written(NamedTuple):
    """A setting, with the words around it that bear on what it and its neighbours mean."""

    setting: Setting
    start: int
    says: Literal["", "lost", "left", "each"] = ""
    is_number_first: bool = False

    @property
    def is_bare(self) -> bool:
        """Whether it is a strength with nothing to show that its number is what is left, or what is lost."""
        setting = self.setting
        return setting.is_strength and not (self.says or setting.is_loss or setting.out_of)


def take_setting(reader: Reader) -> Written | None:
    start = reader.position
    written = _take_word(reader) or _take_points(reader) or _take_strength(reader)
    if written is None:
        reader.position = start
    return written


def _take_word(reader: Reader) -> Written | None:
    start = reader.position
    word = reader.take_phrase(STATE_WORDS) or reader.take(*SIGHTS)
    if word:
        return Written(Setting(word), start)
    if reader.take("side"):
        return Written(Setting("side", side=read_side(reader)), start)
    if reader.take("defence", "defense"):
        return Written(Setting("defence", reader.number("its defence")), start)
    defence = _DEFENCE.fullmatch(reader.peek().word)
    if defence:
        reader.advance()
        return Written(Setting("defence", int(defence[1])), start)
    return None


def _take_points(reader: Reader) -> Written | None:
    start = reader.position
    if reader.take(*POINTS_WORDS):
        points = reader.number("how many points it is worth")
    elif reader.at_number() and reader.peek(1).word in POINTS_WORDS:
        points = reader.number("its points")
        reader.advance()
    else:
        return None
    return Written(Setting("points", points), start, "each" if reader.take("each") else "")


def _take_strength(reader: Reader) -> Written | None:
    """Read a part and its number, in either order, with `lost` before them or `left` after."""
    start = reader.position
    says_lost = reader.take("lost")
    if not says_lost and reader.take("no"):
        return Written(Setting(_read_part(reader)), start, "left")
    part = reader.take_phrase(STRENGTH_WORDS)
    setting = _take_amount(reader)
    if setting is None:
        if part or says_lost:
            raise reader.expected(f"how many {part or 'it lost'}")
        return None
    if not (part or says_lost or reader.match(STRENGTH_WORDS)[0]):
        return None
    written = Written(replace(setting, name=part or _read_part(reader)), start, is_number_first=not part)
    if says_lost and not setting.out_of:
        return written._replace(setting=replace(written.setting, is_loss=True), says="lost")
    if says_lost:
        raise Refusal("That gives a figure both as lost and as left. Give one or the other.")
    if not setting.is_loss and reader.take("left"):
        return written._replace(says="left")
    if written.is_bare and written.is_number_first and reader.at("lost"):
        raise reader.loose("`lost` goes before its figure. Put a comma before it if it belongs to the next one.")
    return written


def _read_part(reader: Reader) -> str:
    part = reader.take_phrase(STRENGTH_WORDS)
    if part is None:
        raise reader.expected("`squads`, `sp` or a part of an Ogre")
    return str(part)


def _take_amount(reader: Reader) -> Setting | None:
    """Read `17`, `two`, `-9` or `17/60`, as a setting that has no name yet."""
    if reader.at("-") and reader.at_number(1) and reader.peek(1).is_joined:
        reader.advance()
        return Setting("", reader.number("a loss"), is_loss=True)
    if not reader.at_number():
        amount = reader.take_phrase(NUMBER_WORDS)
        return None if amount is None else Setting("", amount)
    amount = reader.number("a figure")
    if reader.take("/"):
        return Setting("", amount, out_of=reader.number("how many it began with"))
    return Setting("", amount)


def meant_by(reader: Reader, written: list[Written]) -> tuple[Setting, ...]:
    """Return the settings of one unit, once it is settled whether each bare number is what is left or what is lost.

    One `lost` covers the figures after it that are written in the same way, unless a later `left` could cover
    them too. A bare figure after any other loss is in doubt, and so is one beside a `destroyed` or `disabled`, which
    may be said of the parts or of the whole unit.
    """
    written = list(written)
    for index in range(1, len(written)):
        before, each = written[index - 1], written[index]
        is_alike = each.is_bare and before.is_number_first == each.is_number_first
        if before.says == "lost" and is_alike and not any(later.says == "left" for later in written[index:]):
            written[index] = each._replace(setting=replace(each.setting, is_loss=True), says="lost")
    written = _without_states_of_parts(reader, written)
    states = [each for each in written if each.setting.name in _HARMED]
    doubted = [each for each in written if each.is_bare and _is_in_doubt(each, written, states)]
    if doubted:
        figures = listed(f"{each.setting.amount} {each.setting.name}" for each in doubted)
        whole = "".join(f", and the whole unit {state.setting.name}" for state in states[:1])
        if reader.choose("left or lost", written[0].start, f"{figures} left{whole}", f"a loss of {figures}"):
            kept = [each for each in written if each not in states]
            return tuple(replace(each.setting, is_loss=each.setting.is_loss or each in doubted) for each in kept)
    return tuple(each.setting for each in written)


def _without_states_of_parts(reader: Reader, written: list[Written]) -> list[Written]:
    """Leave out a state straight after a loss if it is said of the lost parts, as in `lost 2 main destroyed`."""
    kept = written[:1]
    for before, each in pairwise(written):
        state, is_apart = each.setting.name, reader.tokens[each.start - 1].word in SEPARATORS
        is_in_doubt = state in _HARMED and before.setting.is_loss and not is_apart
        meanings = f"the whole unit {state}", "only that loss"
        if not (is_in_doubt and reader.choose("unit or parts", before.start, *meanings)):
            kept.append(each)
    return kept


def _is_in_doubt(figure: Written, written: list[Written], states: list[Written]) -> bool:
    if any(each.setting.is_loss and each.start < figure.start for each in written):
        return True
    can_be_disabled = figure.setting.name not in ("squads", "sp", Part.TREADS)
    return any(state.setting.name == "destroyed" or can_be_disabled for state in states)


SETTING_WORDS = (*UNIT_STATES, *SIGHTS, "squads", "sp", "side", "defence", "points", "lost", "left", *Part)
