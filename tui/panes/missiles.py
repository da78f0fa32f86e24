"""The Missiles pane: this turn's missiles, what raised their fizzle numbers, and the odds from here."""

from fractions import Fraction

from rich.cells import cell_len

from fizzle.core.model.warheads import Missile
from fizzle.core.rules.forecast.losses import forecast
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.views.chart import bar, chances, percent
from fizzle.core.views.forecast import units_lost
from fizzle.core.views.summary import fizzle_sum
from fizzle.core.wording import counted, quoted, spoken
from fizzle.tui.keys import Key
from fizzle.tui.layout import Wish
from fizzle.tui.pane import Drawing, ListPane, View
from fizzle.tui.rows import Row, Span, at_most, blank, fitted, wrapped

_BAR_STYLES = ("grave", "notable", "good", "grave", "notable", "notable", "good")
_MOST_SUM_ROWS = 4
_ENDINGS = 3
_COMPACT_ODDS, _ROOMY_ODDS = 5, 8


class MissilesPane(ListPane):
    name, place, hotkey = "missiles", "top", "f2"
    keys = (
        *ListPane.keys,
        Key("delete", "scrub", "scrub M2", lambda pane: pane.scrub()),
    )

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
        odds = _ROOMY_ODDS + 1 + len(self._losses(width)) if self.outlook.flying else 0
        wanted = max(len(self._list(width, sums=_MOST_SUM_ROWS)), 1) + odds
        return Wish(max(1, min(listed, 3)), wanted, insists=game.flight.is_under_fire and not self.view.answered.aside)

    def draw(self, width: int, height: int) -> Drawing:
        game, outlook = self.game, self.outlook
        listed = len(game.missiles) - game.first_of_turn
        # Room is kept for the sum before there is one, so that the bars do not change shape in mid-flight.
        room = height - min(listed, 3) - 1
        odds = self._odds(width, room) if outlook.flying and height > _COMPACT_ODDS else []
        rows = self._list(width, sums=height - len(odds) - listed)
        if not (rows or odds):
            return Drawing(wrapped("None this turn yet.", width, "quiet"))
        shown = [rows[row][1] for row in self.in_view(height - len(odds), [item for item, _ in rows], margin=1)]
        return Drawing(shown + blank(height - len(odds) - len(shown)) + odds, self._caption() if odds else "")

    def _caption(self) -> str:
        if self.outlook.flight.missile != self.game.flight.missile:
            return f"{self.outlook.missile.name}, if launched"
        return "now → if entered" if self._odds_now() else ""

    def _list(self, width: int, *, sums: int) -> list[tuple[int, Row]]:
        """The rows near the cursor, each after its missile's index. `sums` is the rows to spare for fizzle sums."""
        game, cursor, selection = self.game, self.cursor, self.selection()
        start = max(0, min(game.first_of_turn, cursor), cursor - 40)
        missiles = game.missiles[start : start + 80]
        name_width = min(max((cell_len(missile.name) for missile in missiles), default=0), max(width - 22, 6))
        rows: list[tuple[int, Row]] = []
        for index, missile in enumerate(missiles, start):
            style = {"flying": "strong", "waiting": ""}.get(missile.status, "quiet")
            rows.append((index, [Span(_missile_line(missile, name_width, width), f"{style} {selection(index)}")]))
            if missile.raises and (
                (self.is_active and index == cursor) or sums >= (1 if index == cursor else _MOST_SUM_ROWS)
            ):
                causes = wrapped(f"= {fizzle_sum(missile)}", width - 2, "notable")
                rows += [
                    (index, [Span("  "), *row])
                    for row in at_most(causes, 6 if self.is_active else min(sums, 2), width - 2)
                ]
        return rows

    def _odds_now(self) -> Odds | None:
        """The odds as they stand, if the line being typed would change them."""
        game = self.game
        if not game.flying or self.outlook.flight.missile != game.flight.missile:
            return None
        return odds_of_flight(game) if odds_of_flight(game) != odds_of_flight(self.outlook) else None

    def _odds(self, width: int, room: int) -> list[Row]:
        now, outlook = self._odds_now(), chances(odds_of_flight(self.outlook))
        was = chances(now) if now else {}
        bars = [
            _bar_row(label, chance, was.get(label), style, width)
            for (label, chance), style in zip(outlook.items(), _BAR_STYLES, strict=True)
        ]
        if room >= _ROOMY_ODDS:
            rows = [*bars[:_ENDINGS], [Span("Outcome, on arrival or early", "quiet")], *bars[_ENDINGS:]]
            return rows + at_most(self._losses(width), room - len(rows), width)
        half = (width - 3) // 2
        outcomes = [
            f"{label}{percent(chance).rjust(half - len(label))}" for label, chance in list(outlook.items())[_ENDINGS:]
        ]
        return [*bars[:_ENDINGS], *([Span("   ".join(outcomes[at : at + 2]), "quiet")] for at in (0, 2))]

    def _losses(self, width: int) -> list[Row]:
        game = self.outlook
        lost = units_lost(forecast(game).risks) if game.flying and game.missile.route else {}
        sides = ", ".join(f"{side} {units:.2f}" for side, units in lost.items())
        return wrapped(f"Units lost: {sides}", width) if lost else []

    def scrub(self) -> None:
        self.actions.play(" ".join(["scrub", *map(quoted, self.items()[self.cursor :][:1])]))


def _missile_line(missile: Missile, name_width: int, width: int) -> str:
    if missile.hex or missile.target:
        where = f"at {missile.hex}" if missile.hex else f"to {missile.target}"
    else:
        where = "offboard" if missile.offboard else counted(missile.length, "hex") if missile.length else ""
    status = "armed" if missile.nuke and missile.status == "flying" else spoken(missile.outcome or missile.status)
    status = status.replace("second", "2nd")
    number = f" fizzle {missile.fizzle_number}"
    line = f"{'▶' if missile.status == 'flying' else ' '} {fitted(missile.name, name_width)} {status:<9} "
    where, room = (f"nuke {where}" if missile.nuke else where).strip(), width - len(number)
    return fitted(line + where if cell_len(line + where) <= room else line.rstrip(), room) + number


def _bar_row(label: str, chance: Fraction, was: Fraction | None, style: str, width: int) -> Row:
    figure = percent(chance).rjust(7) if was is None else f"{percent(was).rstrip('%')}→{percent(chance)}".rjust(12)
    drawn = bar(chance, max(width - 15 - len(figure), 1))
    filled = drawn.rstrip("·")
    return [
        Span(label.ljust(15)),
        Span(filled, style),
        Span(drawn[len(filled) :], "quiet"),
        Span(figure, "" if was is None else "notable"),
    ]
