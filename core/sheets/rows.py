"""Turning each row into commands, and playing those."""

from msgspec.structs import replace

from fizzle.core.commands import Command
from fizzle.core.commands.table import (
    HIDDEN,
    SEEN,
    SIGHTS,
    AddUnits,
    ChooseSide,
    Confirm,
    Force,
    Leg,
    Move,
    Setting,
    SetUnits,
)
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said, fold
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import check_name_is_free, known_side
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import EMPTY_CRAWLER, LOADED_CRAWLER, UNIT_STATES, Unit
from fizzle.core.model.record import Entry, Record
from fizzle.core.referee import Answer, rule_on
from fizzle.core.rules.draft import no_dice
from fizzle.core.sheets.cells import check_new_name, count_in, figure_in, force_in, hexes_in, is_ticked, name_in
from fizzle.core.sheets.table import BOARD, COUNT, HEX, NAME, POINTS, SIDE, SQUADS, STATE, TOTAL, TYPE, Row, word_alone

_STRENGTHS = (SQUADS, "sp", *Part)


class RowPlayer:
    def __init__(self, record: Record, own_names: dict[str, str]) -> None:
        self._record = record.fork()
        self._own_names = own_names
        """The referee's name for each unit that the rows call by another, by the key of that one."""
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self.doubts: list[str] = []
        self._priced: list[tuple[Row, list[Unit], int]] = []
        """The rows whose points are not yet settled, each with its units and how many units or squads it counts."""
        self.rows_of_units: dict[str, Row] = {}
        """The row that added or updated each unit, by `Unit.key`."""

    @property
    def game(self) -> Game:
        return self._record.game

    def play(self, row: Row, side: str) -> None:
        with row.cell(NAME) as text:
            name = name_in(text)
            name = self._own_names.get(name.casefold(), name)
            earlier = self.rows_of_units.get(name.casefold())
            if earlier:
                raise Refusal(f"`{name}` is already the unit of {earlier.where}. Give each unit a name of its own.")
        unit, known = self.game.units.get(name.casefold()), len(self.game.units)
        if unit:
            self._update(row, unit, side)
        else:
            self._add(row, name, side)
        if row.text(POINTS) or row.text(TOTAL):
            units = [self.game.units[unit.key]] if unit else list(self.game.units.values())[known:]
            is_one = name and not row.text(COUNT) and not row.text(TOTAL) and not row.text(TYPE)[:1].isdigit()
            self._priced.append((row, units, 1 if is_one else sum(u.strength.get(SQUADS, 1) for u in units) or 1))

    def settle_points(self) -> None:
        """Give a table's units their points, once its rows show whether the figures are for each or for a whole row."""
        priced, self._priced = self._priced, []
        if not priced:
            return
        table = priced[0][0].table
        column = table.column(TOTAL if TOTAL in table.meanings else POINTS)
        figures = []
        for row, units, number in priced:
            with row.cell(column.meaning) as text:
                standard = self.game.rules.types[units[0].type].points
                if text:
                    figures.append((row, units, number, figure_in(text, POINTS).amount or 0, standard))
        telling = [(figure, standard, number) for _, _, number, figure, standard in figures if number > 1 and standard]
        for_each = any(figure == standard for figure, standard, _ in telling)
        for_rows = any(figure == standard * number for figure, standard, number in telling)
        if column.is_given:
            for_each, for_rows = column.meaning == POINTS, column.meaning == TOTAL
        if for_rows:
            self.warnings.insert(0, f"Column {column} is read as each row's total.")
        is_unclear = False
        for row, units, number, figure, standard in figures:
            if for_rows and (figure == standard * number or (for_each and figure == standard)):
                continue
            is_total = for_rows and not for_each
            if is_total and figure % number:
                raise row.refusal(column.meaning, f"{number} cannot share {figure}. {column.choice(POINTS, 'nothing')}")
            is_unclear |= for_each == for_rows and number > 1 and figure not in (0, standard) and not figure % number
            with row.cell(column.meaning):
                for unit in units:
                    self._set(unit, Setting(POINTS, figure // number if is_total else figure))
        if is_unclear:
            self.doubts.append(f"Column {column} may be for each unit, or each row. {column.choice(POINTS, TOTAL)}")

    def _add(self, row: Row, name: str, side: str) -> None:
        """Add the units that a row lists. Refuse a name or hexes that could be shared among them in several ways."""
        with row.cell(NAME):
            if TYPE not in row.table.meanings:
                raise Refusal(f"No unit is named `{name[:40]}`. To add units, give the sheet a Type column.")
            if name:
                check_new_name(name, self.game)
                check_name_is_free(self.game, name)
        with row.cell(TYPE) as text:
            if not text:
                raise Refusal("It is empty. Give a type, such as hvy, or the Name of a unit on the roster.")
            code = force_in(text, self.game).code
        with row.cell(HEX) as text:
            hexes = hexes_in(text, row.text(BOARD), self.game)
        counters, number = self._count(row, code)
        squads_are_count = bool(row.text(SQUADS)) and not name and self.game.rules.types[code].kind == "infantry"
        if squads_are_count:
            with row.cell(SQUADS) as text:
                number = count_in(text)
        self._choose_side(row, side)
        known = len(self.game.units)
        with row.cell(COUNT if row.text(COUNT) else TYPE):
            if name and counters > 1:
                raise Refusal(f"That is {counters} units, and a name fits only one. Give each a row.")
            if len(hexes) > 1 and number > 1 and number % len(hexes) == 0:
                raise Refusal(f"That could mean {number} in each hex, or in all. Give each hex a row of its own.")
            for _ in range(counters):
                self._play(row, AddUnits((Force(code, number, tuple(hexes), name or None),)))
        if counters * number > 1:
            self._refuse_a_count_as_a_tick(row)
        for unit in list(self.game.units.values())[known:]:
            self._set_columns(row, unit, but=SQUADS if squads_are_count else "")

    def _refuse_a_count_as_a_tick(self, row: Row) -> None:
        """Refuse a 1 under a heading such as Destroyed in a row of several units, as it may mean one of them."""
        for meaning in (*UNIT_STATES, *SIGHTS):
            if row.text(meaning) in ("1", "1.0"):
                raise row.refusal(
                    meaning, f"1 may mean all of them, or one. Write yes, or give the {meaning} one a row."
                )

    def _count(self, row: Row, code: str) -> tuple[int, int]:
        """Return how many `unit` lines the row needs, and the count in each, from its Type and Count cells.

        Only infantry written as counters, as in `3/1 INF`, needs more than one line. Refuse a count that is given
        twice.
        """
        counters, number = 1, 1
        if row.text(TYPE):
            force = force_in(row.text(TYPE), self.game)
            counters, number = force.counters, force.given or 1
        with row.cell(COUNT) as text:
            if text and "/1" in row.text(TYPE) and counters == 1:
                counters = count_in(text)
            elif text and counters * number > 1:
                raise Refusal("The type has a count of its own. Give the count once.")
            elif text:
                number = count_in(text)
            if number > 1 and row.text(SQUADS) and self.game.rules.types[code].kind == "infantry":
                raise Refusal("Infantry count in squads, and the Squads column gives those too. Give them once.")
        return counters, number

    def _update(self, row: Row, unit: Unit, side: str) -> None:
        """Bring a unit into line with its row. Refuse another type, or a row that stands for several units."""
        with row.cell(TYPE) as text:
            types = {unit.type}
            if text:
                types.add(force_in(text, self.game).code)
            if len(types) > 1 and types != {LOADED_CRAWLER, EMPTY_CRAWLER}:
                raise Refusal(f"{unit.name} is on the roster as `{unit.type}`. For a new unit, choose another name.")
        counters, number = self._count(row, unit.type)
        with row.cell(COUNT) as text:
            if counters > 1 or (number > 1 and SQUADS not in unit.strength):
                raise Refusal(f"{unit.name} is one unit. Give the others a row of their own.")
            if SQUADS in unit.strength and (text or number > 1) and not row.text(SQUADS):
                self._set(unit, Setting(SQUADS, number))
        with row.cell(HEX) as text:
            hexes = hexes_in(text, row.text(BOARD), self.game)
            if len(hexes) > 1:
                raise Refusal(f"{unit.name} is one unit. Give it one hex.")
            if hexes and hexes[0] != unit.hex:
                self._play(row, Move((Leg((unit.name,), hexes[0]),)))
            else:
                self._play(row, Confirm((unit.name,)))
        if side and side.casefold() != (unit.side or "").casefold():
            if not known_side(self.game, side):
                self._choose_side(row, side)
            with row.cell(SIDE):
                self._set(unit, Setting("side", side=side))
            if unit.side:
                self.warnings.append(f"{row.where}: {unit.name} passes from {unit.side} to {side}.")
        self._set_columns(row, unit)

    def _choose_side(self, row: Row, side: str) -> None:
        if side and side.casefold() != (self.game.current_side or "").casefold():
            with row.cell(SIDE):
                self._record_answer(self._answer(ChooseSide(side)))

    def _set_columns(self, row: Row, unit: Unit, but: str = "") -> None:
        """Give the unit the figures and states in the row's cells, except the column `but`, and note its row.

        States come last, since a change of strength can alter them. Two states that disagree are refused.
        """
        self.rows_of_units[unit.key] = row
        words: dict[str, str] = {}
        for meaning in dict.fromkeys(column.meaning for column in row.table.columns):
            if meaning in ("", SIDE, TYPE, COUNT, HEX, BOARD, NAME, POINTS, TOTAL, but) or not row.text(meaning):
                continue
            with row.cell(meaning) as text:
                if meaning == STATE or word_alone(meaning, self.game):
                    words[meaning] = self._word_in(text, meaning)
                elif figure_in(text, meaning).amount or meaning in unit.strength or meaning not in _STRENGTHS:
                    self._set(unit, figure_in(text, meaning))
        states = {word for word in words.values() if word in UNIT_STATES}
        for meaning, word in words.items():
            with row.cell(meaning):
                if len(states) > 1 and word in states:
                    raise Refusal(f"The row says both {' and '.join(sorted(states))}. Give one.")
                if word:
                    self._set(unit, Setting(word))
                elif meaning in SIGHTS:
                    self._set(unit, Setting(SEEN if meaning == HIDDEN else HIDDEN))
                elif not states and unit.state == meaning != "ready":
                    self._set(unit, Setting("ready"))

    def _word_in(self, text: str, meaning: str) -> str:
        """Return the word for a `set` line that a cell stands for, or refuse the cell.

        A State cell holds the word itself. Under a heading such as Disabled, yes gives `meaning` and no gives "".
        """
        if meaning == STATE:
            word = word_alone(text, self.game)
            if not word:
                raise Refusal(f"`{text[:40]}` is not a state. Use {', '.join(UNIT_STATES)}.")
            return word
        if text.casefold() == meaning or is_ticked(text):
            return meaning
        return ""

    def _set(self, unit: Unit, setting: Setting) -> None:
        answer = self._answer(SetUnits((unit.name,), (setting,)))
        if answer.entry and self._changes(unit, answer.entry):
            self._record_answer(answer)

    def _changes(self, unit: Unit, entry: Entry) -> bool:
        return fold(self.game, entry.steps[-1].events).units[unit.key] != self.game.units[unit.key]

    def _play(self, row: Row, command: Command) -> None:
        answer = self._answer(command)
        self._record_answer(answer)
        for said in answer.said:
            if isinstance(said, Said) and said.tone in ("doubt", "grave"):
                self.warnings.append(f"{row.where}: {said.text}")

    def _answer(self, command: Command) -> Answer:
        return rule_on(self._record, command, no_dice) or Answer()

    def _record_answer(self, answer: Answer) -> None:
        for entry in answer.entries:
            self.entries.append(replace(entry, joins_previous=bool(self.entries)))
            self._record.add(self.entries[-1])
