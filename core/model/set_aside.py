"""The lines that a `fix` left out, as they are kept for `resume`."""

from fizzle.core.model.base import Frozen
from fizzle.core.model.events.common import Die, Purpose
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.warheads import Stage


class Premise(Frozen, frozen=True):
    """The facts about the game that a line relied on, kept to check that replaying it means the same."""

    kind: str | None = None
    missile: str | None = None
    """The missile that the game was waiting on. `kind` is the roll or answer that it waited for."""
    flight: str | None = None
    stage: Stage = "over"
    """The phase that the flight had reached. `flight` names its missile."""
    acts: tuple[tuple[str, str], ...] = ()
    """What the line did, as pairs of a verb and a name, such as ("move", "gev1")."""
    units: tuple[Unit, ...] = ()
    hexes: dict[Hex, Ground] = {}
    """The hexes that the line changed by hand, as they were before. `units` holds the same for units."""


class Throw(Frozen, frozen=True):
    """A die that was thrown, with the roll that it was thrown for and its totals before any `fix`."""

    purpose: Purpose
    die: Die
    was: tuple[int, ...] = ()


class LeftOut(Frozen, frozen=True):
    """A later line that a `fix` took out of the game and did not replay, with all that `resume` needs to do so."""

    text: str
    """The whole line, or "" once a part of it has been played."""
    order: str = ""
    """The line without its dice, if it did more than give dice."""
    throws: tuple[Throw, ...] = ()
    premise: Premise = Premise()
    declares: str | None = None
    """The name of the missile that the line launched, if any."""
    is_rule: bool = False
    """Whether the line changed the house rules."""
    waits_for_rule: bool = False
    """Whether the line still fits, and is set aside only because a house rule came before it."""
    also_declares: tuple[str, ...] = ()
    """The names of the missiles after the first, if the line launched several."""
    new_names: dict[str, str] = {}
    """What each unit that the text calls by an old name is called now."""
    is_verbatim: bool = False
    """Whether the text is as it was typed for an earlier release, and so may be outside the grammar."""
    follows_news: bool = False
    """Whether late news set the line aside. It is then played again as soon as it can be, with no `resume`."""

    @property
    def hides(self) -> list[str]:
        return [name for act, name in self.premise.acts if act == "hide"]

    @property
    def is_never_lost(self) -> bool:
        """Whether the line is played again even if the referee abandons the other lines that a `fix` left out.

        That is so if it changed a house rule, was only waiting behind one that did, or hid a unit.
        """
        return self.is_rule or self.waits_for_rule or bool(self.hides)

    @property
    def missiles(self) -> tuple[str, ...]:
        if self.declares:
            return self.declares, *self.also_declares
        return ()
