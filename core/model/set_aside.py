"""The lines that a `fix` left out, as they are kept for `resume`."""

from fizzle.core.model.base import Frozen
from fizzle.core.model.events import Die, Purpose
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.warheads import Stage


class Premise(Frozen, frozen=True):
    """What a line took for granted when it was typed."""

    kind: str | None = None
    missile: str | None = None
    """What was pending, and for which missile."""
    flight: str | None = None
    stage: Stage = "over"
    """The missile that had last taken off, and how far it had come."""
    acts: tuple[tuple[str, str], ...] = ()
    """What it did to things that it need not have named, and to which."""
    units: tuple[Unit, ...] = ()
    hexes: dict[Hex, Ground] = {}
    """The units and hexes that it wrote over, as they were before."""


class Throw(Frozen, frozen=True):
    purpose: Purpose
    die: Die
    was: tuple[int, ...] = ()


class LeftOut(Frozen, frozen=True):
    text: str
    """Empty once a part of the line has been played."""
    order: str = ""
    """The line without its dice, if it did more than give dice."""
    throws: tuple[Throw, ...] = ()
    premise: Premise = Premise()
    declares: str | None = None
    """The name that its missile had."""
