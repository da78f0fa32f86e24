"""The brush: what it lays, the stroke that it is drawing, and the text that is typed to steer it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.requests import Ink
from fizzle.core.commands.table import Lay, Layer, Patch
from fizzle.core.language.catalogue import VERBS
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board, straight_line
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import CLEAR, Ground
from fizzle.core.rules.board.terrain import turned_to
from fizzle.core.rules.flight.routes import require_board

TYPED_HEX = re.compile(r"(?P<dash>-?)(?P<board>[gs][1-9]-)?(?P<number>[0-9]{4})", re.IGNORECASE)
PART_OF_A_HEX = re.compile(r"-?([gs][1-9]?|([gs][1-9]-)?[0-9]{0,3})", re.IGNORECASE)
_SHORTEST_RUN = 3
_RUNS_IN_A_LINE = (limits.LINE_LENGTH - len("terrain small-crater")) // len(" G1-0101-G1-0105")


class Brush:
    def __init__(self, ink: Ink) -> None:
        self.ink = self._earlier_ink = ink
        self.stroke: dict[Hex, None] = {}
        """The hexes of the unfinished stroke, in the order drawn. It is empty while the pen is up."""
        self.letters = ""
        """A key of the palette that has just been pressed, and any space after it. They may yet start a line."""

    def choose(self, ink: Ink, key: str = "") -> None:
        self._earlier_ink, self.ink, self.letters = self.ink, ink, key

    def draw(self, hexes: Iterable[Hex]) -> None:
        self.stroke |= dict.fromkeys(hexes)

    def painted(self, ground: Ground) -> Ground:
        match self.ink:
            case "clear":
                return CLEAR
            case "road":
                return replace(ground, road="intact")
            case "no-road":
                return replace(ground, road=None)
            case terrain:
                return turned_to(ground, terrain)

    def lift(self, game: Game) -> list[Lay]:
        """End the stroke, and return the commands that would paint it, or none if it changes nothing."""
        path, self.stroke = list(self.stroke), {}
        if all(self.painted(game.ground(hex_)) == game.ground(hex_) for hex_ in path):
            return []
        layers: tuple[Layer, ...] = (self.ink,)
        if self.ink == "clear" and any(game.ground(hex_).road for hex_ in path):
            layers = "clear", "no-road"
        return stroke_commands(require_board(game), layers, path)

    def give_back_letters(self, typed: str) -> str:
        """Undo the last palette key if it and `typed` turn out to begin a command or a hex, as the `s` of `side` does.

        Return that key and any space after it, to go back in the entry line, or "" if nothing was undone.
        """
        letters, text = self.letters, self.letters + typed
        if letters.endswith(" "):
            starts_a_line = letters.strip() in VERBS and typed.isalpha()
        else:
            starts_a_line = bool(re.fullmatch("s[1-9]-", text)) or any(name.startswith(text) for name in VERBS)
        if not (letters and starts_a_line):
            return ""
        self.ink, self.stroke, self.letters = self._earlier_ink, {}, ""
        return letters


def stroke_commands(board: Board, layers: tuple[Layer, ...], path: Sequence[Hex]) -> list[Lay]:
    """Return the command that paints the path's hexes, or several if one would be too long for a line."""
    as_drawn, by_column = list(_runs(board, path)), list(_runs(board, sorted(path)))
    runs = min(as_drawn, by_column, key=lambda runs: sum(map(len, runs)))
    starts = range(0, len(runs), _RUNS_IN_A_LINE)
    return [Lay((Patch(layers, tuple(runs[start : start + _RUNS_IN_A_LINE])),)) for start in starts]


def _runs(board: Board, hexes: Sequence[Hex]) -> Iterator[tuple[Hex, ...]]:
    first = 0
    while first < len(hexes):
        last = _end_of_run(board, hexes, first)
        yield (hexes[first],) if last == first else (hexes[first], hexes[last])
        first = last + 1


def _end_of_run(board: Board, hexes: Sequence[Hex], first: int) -> int:
    """Return the index of the hex that ends the longest straight run from `first`, or `first` if none starts there."""
    farthest = first
    while farthest + 1 < len(hexes) and board.distance(hexes[first], hexes[farthest + 1]) == farthest + 1 - first:
        farthest += 1
    for last in range(farthest, first + _SHORTEST_RUN - 2, -1):
        if straight_line(board, hexes[first], hexes[last]) == tuple(hexes[first + 1 : last + 1]):
            return last
    return first
