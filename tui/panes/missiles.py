"""The Missiles pane: this turn's missiles, what raised their fizzle numbers, and the odds from here."""

from collections.abc import Sequence
from fractions import Fraction

from rich.cells import cell_len

from fizzle.core.commands.missiles import Scrub
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.forecast.losses import forecast
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.rules.pending import pending
from fizzle.core.views.advice.chart import WORTH_SHOWING, bar, chances, odds_in_a_line, percent
from fizzle.core.views.advice.forecast import age_of_forecast, units_lost
from fizzle.core.views.summary import fizzle_sum
from fizzle.core.wording import counted, spoken
from fizzle.tui.drawing.layout import Wish
from fizzle.tui.drawing.rows import Row, Span, at_most, blank, fitted, wrapped
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.list_pane import ListPane
from fizzle.tui.panes.base.pane import Drawing
from fizzle.tui.panes.base.view import View

_BAR_STYLES = ("grave", "notable", "good", "grave", "notable", "notable", "good")
_MOST_SUM_ROWS = 4
_ENDINGS = 3
_COMPACT_ODDS, _ROOMY_ODDS = 5, 8


class MissilesPane(ListPane):
    name, slot, hotkey = "missiles", "top", "f2"
    keys = (
        *ListPane.keys,
        Key("delete", "scrub", "scrub M2", lambda pane: pane.scrub()),
    )
    _list_rows: Sequence[tuple[int, Row]] = ()
    _odds_rows: Sequence[Row] = ()

    def update(self, view: View) -> None:
        if view.answered is not self.view.answered:
            self.picked = None
        super().update(view)

    def items(self) -> list[str]:
        return [missile.name for missile in self.game.missiles]

    def usual_item(self) -> int:
        return self.game.flight.missile or self.game.first_of_turn

    def wish(self, width: int) -> Wish:
        game = self.game
        listed = len(game.missiles) - game.first_of_turn
        wanted = max(len(self._list(width, sums=_MOST_SUM_ROWS)), 1)
        if self.outlook.flying:
            wanted += _ROOMY_ODDS + 1 + len(self._losses(width))
        least = max(1, min(listed, 3))
        if self._is_rolling():
            return Wish(least + 3, wanted)
        insists = game.flight.is_under_fire and not self.view.answered.aside
        return Wish(least, wanted, insists, is_empty=not (game.missiles or self.outlook.flying))

    def _is_rolling(self) -> bool:
        """Whether the flying missile waits for dice, and the line being typed leaves its odds as they are."""
        waiting = pending(self.game)
        return bool(self.game.flying and waiting and waiting.dice) and self.outlook.flight == self.game.flight

    def fit(self, width: int, height: int) -> None:
        listed = len(self.game.missiles) - self.game.first_of_turn
        self._odds_rows = []
        if self._is_rolling() and not self.is_active and 1 < height <= _ROOMY_ODDS + 1:
            self._odds_rows = [[Span(fitted(odds_in_a_line(self.game), width), "quiet")]]
        elif self.outlook.flying and height > _COMPACT_ODDS:
            # Room is kept for the sum before there is one, so that the bars do not change shape in mid-flight.
            self._odds_rows = self._odds(width, room=height - min(listed, 3) - 1)
        if self._odds_rows:
            self._odds_rows = [*self._age(width), *self._odds_rows][: height - 1]
        list_height = height - len(self._odds_rows)
        self._list_rows = self._list(width, sums=list_height - listed)
        if self._list_rows or self._odds_rows:
            self.scroll_to_cursor(list_height, [item for item, _ in self._list_rows], margin=1)

    def draw(self, width: int, height: int) -> Drawing:
        odds = self._odds_rows
        if not (self._list_rows or odds):
            return Drawing(wrapped("None launched this turn.", width, "quiet"))
        shown = [self._list_rows[row][1] for row in self.in_view]
        return Drawing([*shown, *blank(height - len(odds) - len(shown)), *odds], self._caption())

    def _caption(self) -> str:
        if not self._odds_rows:
            return ""
        if self.outlook.flight.missile != self.game.flight.missile:
            return f"{self.outlook.missile.name}, if launched"
        if self._odds_now():
            return "now → after this line"
        return ""

    def _age(self, width: int) -> list[Row]:
        """Return a row that says how old the positions behind the odds are, if they are old. A plan says it itself."""
        age = age_of_forecast(self.outlook)
        if not age or self.outlook.flight.missile != self.game.flight.missile:
            return []
        return [[Span(fitted(age, width), "doubt")]]

    def _list(self, width: int, *, sums: int) -> list[tuple[int, Row]]:
        """Return the rows of the missiles near the cursor, each paired with its missile's index.

        `sums` is how many rows can be spared to show what raised their fizzle numbers.
        """
        game, cursor, selection = self.game, self.cursor, self.selection()
        start = max(0, min(game.first_of_turn, cursor), cursor - 40)
        missiles = game.missiles[start : start + 80]
        name_width = min(max((cell_len(missile.name) for missile in missiles), default=0), max(width - 22, 6))
        rows: list[tuple[int, Row]] = []
        for index, missile in enumerate(missiles, start):
            style = {"flying": "strong", "waiting": ""}.get(missile.status, "quiet")
            rows.append((index, [Span(_missile_text(missile, name_width, width), f"{style} {selection(index)}")]))
            has_room = sums >= _MOST_SUM_ROWS or (index == cursor and (self.is_active or sums >= 1))
            if missile.raises and has_room:
                causes = wrapped(f"= {fizzle_sum(missile)}", width - 2, "notable")
                rows += [
                    (index, [Span("  "), *row])
                    for row in at_most(causes, 6 if self.is_active else min(sums, 2), width - 2)
                ]
        return rows

    def _odds_now(self) -> Odds | None:
        """Return the flying missile's odds before the typed line, or None unless that line would change them."""
        game = self.game
        if not game.flying or self.outlook.flight.missile != game.flight.missile:
            return None
        odds = odds_of_flight(game)
        if odds == odds_of_flight(self.outlook):
            return None
        return odds

    def _odds(self, width: int, room: int) -> list[Row]:
        now, outlook = self._odds_now(), chances(odds_of_flight(self.outlook))
        was = chances(now) if now else {}
        bars = {
            label: _bar_row(label, chance, was.get(label), style, width)
            for (label, chance), style in zip(outlook.items(), _BAR_STYLES, strict=True)
        }
        rows = list(bars.values())[:_ENDINGS]
        outcomes = [label for label in list(outlook)[_ENDINGS:] if self.is_active or outlook[label] >= WORTH_SHOWING]
        if room >= _ROOMY_ODDS:
            rows += [[Span("How it goes off, on arrival or early:", "quiet")], *(bars[label] for label in outcomes)]
            rows += blank(_ROOMY_ODDS - len(rows))
            return rows + at_most(self._losses(width), room - len(rows), width)
        half = (width - 3) // 2
        cells = [f"{label}{percent(outlook[label]).rjust(half - len(label))}" for label in outcomes]
        return [*rows, *([Span("   ".join(cells[at : at + 2]), "quiet")] for at in (0, 2))]

    def _losses(self, width: int) -> list[Row]:
        game = self.outlook
        if not (game.flying and game.missile.route):
            return []
        lost = units_lost(forecast(game).risks)
        if not lost:
            return []
        sides = ", ".join(f"{side} {units:.2f}" for side, units in lost.items())
        return wrapped(f"Average units lost: {sides}", width)

    def scrub(self) -> None:
        self.actions.play(Scrub(next(iter(self.items()[self.cursor :]), None)))


def _whereabouts(missile: Missile) -> str:
    if missile.hex:
        return f"at {missile.hex}"
    if missile.target:
        return f"to {missile.target}"
    if missile.offboard:
        return "offboard"
    if missile.length:
        return counted(missile.length, "hex")
    return ""


def _missile_text(missile: Missile, name_width: int, width: int) -> str:
    mark, where = " ", _whereabouts(missile)
    status = spoken(missile.outcome or missile.status).replace("second", "2nd")
    if missile.nuke:
        where = f"nuke {where}".strip()
    if missile.status == "flying":
        mark = "▶"
        if missile.nuke:
            status = "armed"
    number = f" fizzle {missile.fizzle_number}"
    text, room = f"{mark} {fitted(missile.name, name_width)} {status:<9} ", width - len(number)
    if cell_len(text + where) <= room:
        return fitted(text + where, room) + number
    return fitted(text.rstrip(), room) + number


def _bar_row(label: str, chance: Fraction, was: Fraction | None, style: str, width: int) -> Row:
    """Draw one chance as a bar. `was` is the chance before the line being typed, if that line changes the odds."""
    figure, figure_style = percent(chance).rjust(7), ""
    if was is not None:
        figure, figure_style = f"{percent(was).rstrip('%')}→{percent(chance)}".rjust(12), "notable"
    drawn = bar(chance, max(width - 15 - len(figure), 1))
    filled = drawn.rstrip("·")
    return [
        Span(label.ljust(15)),
        Span(filled, style),
        Span(drawn[len(filled) :], "quiet"),
        Span(figure, figure_style),
    ]
