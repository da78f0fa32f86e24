"""The Missiles pane: this turn's missiles, what raised their fizzle numbers, and the odds from here."""

from fractions import Fraction

from rich.cells import cell_len
from rich.segment import Segment

from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.views.chart import LABELS, bar, percent
from fizzle.core.views.summary import fizzle_sum
from fizzle.core.wording import counted, spoken, typed
from fizzle.tui import ink
from fizzle.tui.ink import Row
from fizzle.tui.keys import key
from fizzle.tui.panes.pane import Pane, scrolled_to

_BAR_STYLES = (ink.GOOD, ink.GOOD, ink.NOTABLE, ink.NOTABLE, ink.GRAVE, ink.TYPED)


class MissilesPane(Pane, can_focus=True):
    BINDINGS = [
        key("up", "step(-1)", "earlier", "status", show=False),
        key("down", "step(1)", "later", "status", show=False),
        key("l", "launch", "launch", "launch 9"),
        key("d", "detonate", "detonate", "detonate"),
        key("s", "scrub", "scrub", "scrub M2"),
    ]

    def __init__(self) -> None:
        super().__init__("missiles", "Missiles")
        self._cursor = 0
        self._top = 0

    def wanted_height(self) -> int:
        odds = len(LABELS) + 2 if self.game.flying else 0
        return max(len(self._list(80)[0]), 1) + odds

    def draw(self, width: int, height: int) -> list[Row]:
        game = self.game
        if not self.is_active:
            self._cursor = game.flight.missile or game.first_of_turn
        else:
            self._cursor = min(self._cursor, len(game.missiles) - 1)
        rows, current = self._list(width)
        # Room is kept for the sum before there is one, so that the bars do not change shape in mid-flight.
        room_for_bars = height - min(len(game.missiles) - game.first_of_turn, 3) - 1
        odds = self._odds(game, width, room_for_bars) if game.flying and height > 4 else []
        self.set_caption("odds → if entered" if odds and self._foreseen(game) else "")
        if not rows:
            return ink.wrapped("None this turn yet.", width, ink.QUIET)
        room = height - len(odds)
        self._top = scrolled_to(self._top, current, room, len(rows))
        shown = rows[self._top : self._top + room]
        return shown + [[]] * (room - len(shown)) + odds

    def _list(self, width: int) -> tuple[list[Row], int]:
        """The rows, and which of them has the cursor."""
        game = self.game
        start = max(0, min(game.first_of_turn, self._cursor), self._cursor - 40)
        missiles = game.missiles[start : start + 80]
        name_width = min(max((cell_len(missile.name) for missile in missiles), default=0), max(width - 32, 6))
        rows: list[Row] = []
        current = 0
        for index, missile in enumerate(missiles, start):
            style = (
                ink.STRONG if missile.status == "flying" else ink.PLAIN if missile.status == "waiting" else ink.QUIET
            )
            if index == self._cursor:
                current = len(rows)
                style += ink.SELECTED if self.is_active else ink.PLAIN
            rows.append([Segment(_missile_line(missile, name_width, width), style)])
            if missile.raises and (index == self._cursor or self.size.height > 10):
                causes = ink.wrapped(f"= {fizzle_sum(missile)}", width - 2, ink.NOTABLE)
                rows += [[Segment("  "), *row] for row in ink.at_most(causes, 6 if self.is_active else 2, width - 2)]
        return rows, current

    def _foreseen(self, game: Game) -> Odds | None:
        """The odds if the line being typed were entered, when it changes them without a roll."""
        other = self.table.feedback.foreseen
        if (
            other is None
            or not other.flying
            or (other.rolls, other.flight.missile) != (game.rolls, game.flight.missile)
        ):
            return None
        odds = odds_of_flight(other)
        return odds if odds != odds_of_flight(game) else None

    def _odds(self, game: Game, width: int, room: int) -> list[Row]:
        now, foreseen = odds_of_flight(game), self._foreseen(game)
        roomy = room >= len(LABELS)
        cell_width = width if roomy else (width - 2) // 2
        cells = [
            _odds_cell(index, chance, foreseen[index] if foreseen else None, cell_width)
            for index, chance in enumerate(now)
        ]
        if roomy:
            return [[Segment(f"{game.missile.name} from here", ink.QUIET)]] * (room > len(LABELS)) + cells
        return [[*cells[left], Segment("  "), *cells[right]] for left, right in ((0, 1), (5, 2), (4, 3))]

    def action_step(self, step: int) -> None:
        self._cursor = max(0, self._cursor + step)
        self.redraw()

    def action_launch(self) -> None:
        self.table.offer("launch ")

    def action_detonate(self) -> None:
        self.table.act("detonate")

    def action_scrub(self) -> None:
        missiles = self.game.missiles
        self.table.act(f"scrub {typed(missiles[self._cursor].name)}" if missiles else "scrub")


def _missile_line(missile: Missile, name_width: int, width: int) -> str:
    if missile.hex or missile.target:
        where = f"at {missile.hex}" if missile.hex else f"to {missile.target}"
    else:
        where = "offboard" if missile.offboard else counted(missile.length, "hex") if missile.length else ""
    status = "armed" if missile.nuke and missile.status == "flying" else spoken(missile.outcome or missile.status)
    status = status.replace("second", "2nd")
    number = f" fizzle {missile.fizzle_number}"
    line = f"{'▶' if missile.status == 'flying' else ' '} {ink.fitted(missile.name, name_width)} {status:<10} "
    return ink.fitted(line + ("nuke " * missile.nuke + where).strip(), width - len(number)) + number


def _odds_cell(index: int, chance: Fraction, foreseen: Fraction | None, width: int) -> Row:
    narrow = width < 30
    label = LABELS[index].replace("second", "2nd").ljust(10) if narrow else LABELS[index].ljust(13)

    def shown(value: Fraction) -> str:
        return percent(value, 0 if narrow and (foreseen is not None or value >= 0.095) else 1)

    figure = shown(chance) if foreseen is None else f"{shown(chance).rstrip('%')}→{shown(foreseen)}"
    figure = figure.rjust((6 if narrow else 7) if foreseen is None else (9 if narrow else 13))
    room = max(width - len(label) - len(figure), 0)
    drawn = bar(chance if foreseen is None else foreseen, room) if room else ""
    filled = drawn.rstrip("·")
    return [
        Segment(label),
        Segment(filled, _BAR_STYLES[index]),
        Segment(drawn[len(filled) :], ink.QUIET),
        Segment(figure, ink.PLAIN if foreseen is None else ink.NOTABLE),
    ]
