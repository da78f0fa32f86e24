"""What the map's cursor holds: units that are being moved, or a crawler's missile that is being aimed."""

from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core.model.hexes import Hex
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
        return f"launch {quoted(self.crawler.name)} to {hex_}{' safest' if self.safest else ''}"

    @property
    def status(self) -> str:
        return (
            f"Aiming {self.crawler.name}, by the {'safest route' if self.safest else 'straight line'}. Enter launches."
        )


Hand = Carrying | Aiming | None


def one_of_stack(hand: Hand, stack: Sequence[Unit]) -> Carrying:
    """The first, or the one after that which is held."""
    choices = [Carrying((unit.name,)) for unit in stack]
    return choices[(choices.index(hand) + 1) % len(choices) if isinstance(hand, Carrying) and hand in choices else 0]


def next_crawler(hand: Hand, crawlers: Sequence[Unit], cursor: Hex) -> Aiming:
    """The one under the cursor, or the one after that which is being aimed."""
    if isinstance(hand, Aiming) and hand.crawler in crawlers:
        return hand._replace(crawler=crawlers[(crawlers.index(hand.crawler) + 1) % len(crawlers)])
    return Aiming(next((unit for unit in crawlers if unit.hex == cursor), crawlers[0]))
