"""Lines that were typed or pasted after an ambiguous one, and wait for their turn."""

from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core.wording import counted

_MOST_SHOWN = 4
_LONGEST_SHOWN = 30


class Block(NamedTuple):
    """An item in the queue of unplayed lines: one typed line, or the rest of a paste. One Enter plays it all."""

    lines: Sequence[str]
    first_number: int | None = None
    """The number of its first line within the paste, or None if it was typed."""
    is_stroke: bool = False
    """Whether it was painted on the map. Such lines depend on no answer, and are saved as soon as they can be."""

    @property
    def filled(self) -> list[str]:
        return [line.strip() for line in self.lines if line.strip()]

    def __str__(self) -> str:
        first, *rest = self.filled
        if len(first) > _LONGEST_SHOWN:
            first = first[: _LONGEST_SHOWN - 1] + "…"
        if rest:
            return f"{len(rest) + 1} pasted lines from `{first}`"
        return f"`{first}`"


class HeldLines:
    def __init__(self) -> None:
        self.blocks: list[Block] = []

    def add(self, block: Block) -> None:
        if block.filled:
            self.blocks.append(block)

    def add_first(self, block: Block) -> None:
        if block.filled:
            self.blocks.insert(0, block)

    @property
    def starts_with_a_typed_line(self) -> bool:
        return bool(self.blocks) and self.blocks[0].first_number is None

    @property
    def starts_with_a_stroke(self) -> bool:
        return bool(self.blocks) and self.blocks[0].is_stroke

    def drop(self) -> str:
        said = f"Dropped without being played: {self}."
        self.blocks.clear()
        return said

    def __str__(self) -> str:
        shown = ", then ".join(map(str, self.blocks[:_MOST_SHOWN]))
        others = sum(len(block.filled) for block in self.blocks[_MOST_SHOWN:])
        if others:
            return f"{shown}, and {counted(others, 'more line')}"
        return shown
