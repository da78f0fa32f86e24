"""What the map's cursor holds: units that are being moved, or a crawler's missile that is being aimed."""

from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.wording import listed, quoted


class Carrying(NamedTuple):
    names: tuple[str, ...]

    def line(self, hex_: Hex) -> str:
        return "move " + " ".join(f"{quoted(name)} {hex_}" for name in self.names)

    @property
    def status(self) -> str:
        return f"Carrying {listed(self.names)}. Space drops."


class Aiming(NamedTuple):
    crawler: Unit
    safest: bool = False

    def line(self, hex_: Hex) -> str:
        line = f"launch {quoted(self.crawler.name)} to {hex_}"
        if self.safest:
            line += " safest"
        return line

    @property
    def status(self) -> str:
        route = "safest route" if self.safest else "straight line"
        return f"Aiming {self.crawler.name}, by the {route}. Enter launches."


Hand = Carrying | Aiming | None


def one_of_stack(hand: Hand, stack: Sequence[Unit]) -> Carrying:
    """Lift one unit of a stack: the first, or the one after the unit that is already held."""
    choices = [Carrying((unit.name,)) for unit in stack]
    if isinstance(hand, Carrying) and hand in choices:
        return choices[(choices.index(hand) + 1) % len(choices)]
    return choices[0]


def next_crawler(hand: Hand, crawlers: Sequence[Unit], cursor: Hex) -> Aiming:
    """Choose a crawler to aim: the one after that being aimed, or else the one under the cursor, or the first."""
    if isinstance(hand, Aiming) and hand.crawler in crawlers:
        return hand._replace(crawler=crawlers[(crawlers.index(hand.crawler) + 1) % len(crawlers)])
    return Aiming(next((unit for unit in crawlers if unit.hex == cursor), crawlers[0]))
