"""The Missiles pane: this turn's missiles, what raised their fizzle numbers, and the odds from here."""

from fractions import Fraction

from rich.cells import cell_len

from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.views.chart import LABELS, bar, percent
from fizzle.core.views.summary import fizzle_sum
from fizzle.core.wording import counted, spoken, typed
from fizzle.tui.keys import Key
from fizzle.tui.layout import Wish
from fizzle.tui.pane import Drawing, ListPane, View
from fizzle.tui.rows import Row, Span, at_most, blank, fitted, wrapped

_BAR_STYLES = ("good", "good", "notable", "notable", "grave", "typed")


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
        wanted = max(len(self._list(width, roomy=True)), 1) + (len(LABELS) + 2 if game.flying else 0)
        return Wish(max(1, min(listed, 3)), wanted, game.flight.stage == "flying" and bool(game.flight.rolled))

    def draw(self, width: int, height: int) -> Drawing:
        game = self.game
        if not (rows := self._list(width, roomy=height > 10)):
            return Drawing(wrapped("None this turn yet.", width, "quiet"))
        # Room is kept for the sum before there is one, so that the bars do not change shape in mid-flight.
        room_for_bars = height - min(len(game.missiles) - game.first_of_turn, 3) - 1
        odds = self._odds(game, width, room_for_bars) if game.flying and height > 4 else []
        shown = [rows[row][1] for row in self.in_view(height - len(odds), [item for item, _ in rows], margin=1)]
        caption = "odds → if entered" if odds and self._foreseen(game) else ""
        return Drawing(shown + blank(height - len(odds) - len(shown)) + odds, caption)

    def _list(self, width: int, *, roomy: bool) -> list[tuple[int, Row]]:
        """The rows near the cursor, each after the index of its missile."""
        game, cursor = self.game, self.cursor
        start = max(0, min(game.first_of_turn, cursor), cursor - 40)
        missiles = game.missiles[start : start + 80]
        name_width = min(max((cell_len(missile.name) for missile in missiles), default=0), max(width - 32, 6))
        rows: list[tuple[int, Row]] = []
        for index, missile in enumerate(missiles, start):
            style = {"flying": "strong", "waiting": ""}.get(missile.status, "quiet")
            rows.append((index, [Span(_missile_line(missile, name_width, width), f"{style} {self.selection(index)}")]))
            if missile.raises and (index == cursor or roomy):
                causes = wrapped(f"= {fizzle_sum(missile)}", width - 2, "notable")
                rows += [(index, [Span("  "), *row]) for row in at_most(causes, 6 if self.is_active else 2, width - 2)]
        return rows

    def _foreseen(self, game: Game) -> Odds | None:
        """The odds if the line being typed were entered, when it changes them without a roll."""
        other = self.view.feedback.foreseen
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
            return [[Span(f"{game.missile.name} from here", "quiet")], *cells] if room > len(LABELS) else cells
        return [[*cells[left], Span("  "), *cells[right]] for left, right in ((0, 1), (5, 2), (4, 3))]

    def scrub(self) -> None:
        self.actions.play(" ".join(["scrub", *map(typed, self.items()[self.cursor :][:1])]))


def _missile_line(missile: Missile, name_width: int, width: int) -> str:
    if missile.hex or missile.target:
        where = f"at {missile.hex}" if missile.hex else f"to {missile.target}"
    else:
        where = "offboard" if missile.offboard else counted(missile.length, "hex") if missile.length else ""
    status = "armed" if missile.nuke and missile.status == "flying" else spoken(missile.outcome or missile.status)
    status = status.replace("second", "2nd")
    number = f" fizzle {missile.fizzle_number}"
    line = f"{'▶' if missile.status == 'flying' else ' '} {fitted(missile.name, name_width)} {status:<10} "
    return fitted(line + (f"nuke {where}" if missile.nuke else where).strip(), width - len(number)) + number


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
        Span(label),
        Span(filled, _BAR_STYLES[index]),
        Span(drawn[len(filled) :], "quiet"),
        Span(figure, "" if foreseen is None else "notable"),
    ]
