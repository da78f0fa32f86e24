"""Shading the map by what a strike on each hex is worth, while the answer to `aim` is shown."""

from fizzle.core.model.geometry.hexes import Hex
from fizzle.tui.games.advice import Advice
from fizzle.tui.panes.map.symbols import BLAST_EDGE, Cell, Symbol

_TINTS = {"hot": 3 / 4, "warm": 1 / 2, "mild": 1 / 4}
"""The least share of the best strike's worth that earns each tint."""
_EXACT = Symbol("=9", "exact points", "strong marked")
_ESTIMATE = Symbol("~9", "estimate", "notable")


def key_to_shading(hex_width: int) -> list[Symbol]:
    """Return the legend for the shading that `aim` puts on the map. Hexes two characters wide omit the = and ~."""
    figures = [_EXACT, _ESTIMATE]
    if hex_width == 2:
        figures = [each._replace(text=each.text[1:]) for each in figures]
    return [*figures, Symbol("  ", "best hexes", "hot")]


class Shading:
    def __init__(self, advice: Advice) -> None:
        self._worths = {}
        if advice.target:
            self._worths = advice.search.worths(advice.target.launch)
        self._best = max((worth.points for worth in self._worths.values()), default=0.0)

    def shade(self, hex_: Hex, cell: Cell) -> Cell:
        """Return the cell tinted by what a strike on its hex is worth, and without the marks of the target's blast.

        A hex worth little gets no tint. A tinted one shows its points if they are exact, or are near the best.
        """
        if cell.mark is BLAST_EDGE:
            cell = cell._replace(mark=None)
        if cell.tint == "blast":
            cell = cell._replace(tint="")
        worth = self._worths.get(hex_)
        if worth is None or worth.points <= 0:
            return cell
        tint = next((tint for tint, least in _TINTS.items() if worth.points >= least * self._best), None)
        if tint is None:
            return cell
        if worth.is_exact:
            return cell._replace(tint=tint, worth=_figure(_EXACT, worth.points))
        if tint == "hot":
            return cell._replace(tint=tint, worth=_figure(_ESTIMATE, worth.points))
        return cell._replace(tint=tint)

    def describe(self, hex_: Hex) -> str:
        worth = self._worths.get(hex_)
        if worth is None:
            return ""
        if worth.is_exact:
            return f"Worth {worth.points:.1f} points. "
        return f"Worth about {round(worth.points)} points, by estimate. "


def _figure(kind: Symbol, points: float) -> Symbol:
    """Return the symbol `kind` with these points, rounded, after its = or ~ sign. 100 or more is written `++`."""
    number = str(round(points))
    if len(number) > 2:
        number = "++"
    return kind._replace(text=kind.text[0] + number)
