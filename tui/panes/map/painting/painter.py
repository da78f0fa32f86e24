"""Painting terrain: what the keys and the mouse do while the map's cursor holds the brush."""

from fizzle.core.commands.requests import Ink
from fizzle.core.model.geometry.board import straight_line
from fizzle.core.model.geometry.green_boards import GreenBoard
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground
from fizzle.tui.panes.map.boards import hex_named
from fizzle.tui.panes.map.painting.brush import PART_OF_A_HEX, TYPED_HEX, Brush
from fizzle.tui.panes.map.painting.palette import INKS
from fizzle.tui.panes.map.surface import Surface


class Painter:
    def __init__(self, pane: Surface) -> None:
        self._pane = pane
        self.brush = Brush("forest")
        self.is_in_hand = False
        self.is_dragging = False
        self._has_moved = False
        """Whether the cursor has moved since the pen was last lifted. If not, it is only where it was left."""
        self._came_by = ""
        """The board that the cursor was last on, or was sent to. On a seam, plain numbers are still that board's."""

    def wet_paint(self) -> dict[Hex, Ground]:
        return {hex_: self.brush.painted(self._pane.game.ground(hex_)) for hex_ in self.brush.stroke}

    @property
    def status(self) -> str:
        if self.brush.stroke:
            return "Pen down. Type 0712 to jump, -0712 to run."
        return f"Pen up, with {self.brush.ink}. Drag, or type 0712 to jump."

    def choose(self, ink: Ink, key: str = "") -> None:
        self.lift()
        self.brush.choose(ink, key)

    def put_away(self) -> None:
        self.lift()
        self.is_in_hand = False

    def lift(self) -> None:
        self.is_dragging, self._has_moved, self.brush.letters = False, False, ""
        lines = self.brush.lift(self._pane.game)
        if lines:
            self._pane.actions.play_as_one(lines)

    def lower_or_lift(self) -> None:
        if self.brush.stroke:
            self.lift()
        else:
            self.brush.draw([self._pane.cursor])
            if self.brush.letters:
                self.brush.letters += " "

    def dab(self) -> None:
        """Paint the hex under the cursor, which ends any stroke."""
        self.brush.draw([self._pane.cursor])
        self.lift()

    def start_drag(self) -> None:
        self.brush.draw([self._pane.cursor])
        self.is_dragging = True

    def follow(self, start: Hex, end: Hex) -> None:
        """Note a move of the cursor and, if a stroke is being drawn, extend it in a straight line to `end`."""
        self._has_moved, self.brush.letters = True, ""
        green = self._board_at(start)
        if green:
            self._came_by = green.name
        if self.brush.stroke:
            self.brush.draw(straight_line(self._pane.board, start, end))

    def _board_at(self, hex_: Hex) -> GreenBoard | None:
        boards = self._pane.board.boards_at(hex_)
        return min(boards, key=lambda green: green.name != self._came_by, default=None)

    def take_character(self, typed: str, character: str) -> bool:
        """Act on a character typed while painting, and return whether it was used up.

        A palette key chooses the terrain, and a hex's last digit sends the brush there. Text that begins a command
        ends the stroke, and undoes a palette key that proves to be its first letter.
        """
        text = typed + character
        letters = self.brush.give_back_letters(text)
        if letters:
            self._pane.actions.offer(letters + text, stay=True)
            return True
        if text in INKS:
            self.choose(INKS[text], text)
            return True
        match = TYPED_HEX.fullmatch(text)
        if match:
            self._pane.actions.offer("", stay=True)
            self._go_to(text.removeprefix("-"), in_a_line=bool(match["dash"]))
            if match["board"]:
                self._came_by = match["board"][:2].upper()
            return True
        if text != " " and not PART_OF_A_HEX.fullmatch(text):
            self.lift()
        return False

    def _go_to(self, name: str, *, in_a_line: bool) -> None:
        """Move the cursor to the named hex, painting the way if `in_a_line`, or say that it is not on the map.

        A jump without painting ends any stroke, and starts a new one at that hex.
        """
        pane = self._pane
        hex_ = hex_named(pane.board, name, self._board_at(pane.cursor))
        if hex_ is None:
            pane.message = f"{name} is not on the map."
        elif in_a_line:
            self.brush.draw([pane.cursor])
            pane.move_to(hex_)
        else:
            was_down = bool(self.brush.stroke)
            if not self._has_moved:
                self.brush.stroke.clear()
            self.lift()
            pane.move_to(hex_)
            if was_down:
                self.brush.draw([hex_])
