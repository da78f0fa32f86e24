"""The Share page: the address of the table's page, as a QR code for the players' phones."""

from itertools import zip_longest

from fizzle.tui.drawing.rows import Row, Span, wrapped
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.pane import Drawing, Pane

_SPARE_ROWS = 2
"""How many rows of its margin a code can lose, and still be scanned."""
_ADVICE = (
    "Players: point a phone's camera here to watch the game.",
    "",
    "The phone must be on the same network as this computer.",
    "",
    "The page stays on when you leave this screen. `share off` stops it.",
)


class SharePane(Pane):
    name, slot = "share", "page"
    hides_the_prompt = True
    keys = (Key("right left", "next network", "", lambda pane: pane.next_network()),)
    _turns = 0

    def why_absent(self) -> str | None:
        if self.view.codes:
            return None
        return "No other device can see the table's page. `share lan` lets them."

    def footer_keys(self) -> tuple[Key, ...]:
        if len(self.view.codes) > 1:
            return self.keys
        return ()

    def next_network(self) -> None:
        self._turns += 1

    def take_character(self, typed: str, character: str) -> bool:
        self.actions.leave()
        return False

    def draw(self, width: int, height: int) -> Drawing:
        addresses = list(self.view.codes)
        chosen = self._turns % len(addresses)
        address, advice = addresses[chosen], list(_ADVICE)
        code = self.view.codes[address]
        if len(code) - _SPARE_ROWS > height or len(code[0]) > width:
            return Drawing(wrapped(f"Make the window larger to see the QR code for {address}", width))
        if len(code) > height:
            code = code[1 : height + 1]
        if len(addresses) > 1:
            advice += [
                "",
                f"Network {chosen + 1} of {len(addresses)}. If the page does not open, try the next.",
            ]
        beside: list[Row] = []
        room = width - len(code[0]) - 3
        if room >= len(code[0]) // 2:
            beside = [[], *(row for line in advice for row in wrapped(line, room) or [[]])][: len(code)]
        rows = [[Span(squares, "code"), Span("  "), *(words or [])] for squares, words in zip_longest(code, beside)]
        return Drawing(rows, address)
