"""What the game is waiting for. It is derived from the state, so a game resumes in the middle of a roll."""

from typing import Literal, NamedTuple

from fizzle.core.errors import Refusal
from fizzle.core.memo import remember_recent
from fizzle.core.model.events.common import DICE_IN_A_ROLL, RollKind
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.warheads import Attack, Missile, Stage
from fizzle.core.rules.flight.fratricide import first_barred, open_question
from fizzle.core.rules.interception.queue import hex_of_place, queued_shots, usual_place

Kind = RollKind | Literal["ready", "fratricide", "route", "blast", "table"]

_ROLL_OF_STAGE: dict[Stage, Kind] = {"hit": "premature", "detonating": "fizzle", "fizzling": "effect"}
_WAY_OUT: dict[Kind, str] = {
    "ready": "{missile} is still in flight: `fire` at it, `detonate` it or `scrub` it",
    "intercept": "shots at {missile} are waiting: type their dice, or drop them with `hold all`",
    "premature": "{missile} has been hit: type its 1d6, or `undo`",
    "fizzle": "{missile} is detonating: type its 3d6, or `undo`",
    "effect": "{missile} has fizzled: type its 2d6, or `undo`",
    "damage": "damage rolls are waiting: type their dice, leave them with `skip all`, or `undo`",
    "fratricide": "a question is waiting: was {missile} aimed inside the blast's radius? Answer `y` or `n`",
    "blast": "a question is waiting: should {missile} do a cruise missile's damage? Answer `y` or `n`",
    "table": "{missile}'s blast waits for you to check what stands near it: press Enter, or type `confirm`",
    "route": "{missile}'s route enters a fratricide zone: give a new one with `via HEX`, or `scrub` it",
}


class Pending(NamedTuple):
    """The one thing that the game is waiting for: a roll, an answer, a new route or the next order.

    `subject` and `part` say who shoots or is attacked. `needs` and `bonus` belong to a shot, and `odds` to a damage
    roll.
    """

    kind: Kind
    missile: str
    subject: str | None = None
    part: str | None = None
    needs: int | None = None
    bonus: int | None = None
    hex: Hex | None = None
    odds: str | None = None

    @property
    def dice(self) -> int:
        """How many dice the awaited roll takes, or 0 if the game is not waiting for a roll."""
        return DICE_IN_A_ROLL.get(self.kind, 0)


def warhead_hex(game: Game) -> Hex | None:
    return hex_of_place(game, usual_place(game)) or game.missile.target


@remember_recent
def pending(game: Game) -> Pending | None:
    if game.detonation and game.attacks:
        return _pending_damage(game.detonation.missile, game.attacks[0])
    if game.detonation and game.detonation.effects == "asked":
        return Pending("blast", game.detonation.missile, hex=game.detonation.hex)
    if game.unchecked:
        return Pending("table", game.unchecked.missile, hex=game.unchecked.hex)
    question = open_question(game)
    if question:
        missile_index, _ = question
        return Pending("fratricide", game.missiles[missile_index].name)
    if game.flying:
        return _pending_in_flight(game, game.flying)
    return None


def _pending_damage(missile: str, attack: Attack) -> Pending:
    part = attack.part
    if part == "sp":
        part = None
    return Pending("damage", missile, attack.subject, part, hex=attack.hex, odds=attack.odds)


def _pending_in_flight(game: Game, missile: Missile) -> Pending:
    if game.flight.stage in _ROLL_OF_STAGE:
        return Pending(_ROLL_OF_STAGE[game.flight.stage], missile.name, hex=warhead_hex(game))
    barred = first_barred(game, missile.route)
    if barred:
        return Pending("route", missile.name, hex=barred[0])
    shots = queued_shots(game)
    if shots:
        shot = shots[0]
        roll = Pending("intercept", missile.name, needs=shot.needs, bonus=shot.bonus, hex=shot.hex)
        if shot.gun:
            return roll._replace(subject=shot.gun.unit, part=shot.gun.part)
        return roll
    return Pending("ready", missile.name, hex=warhead_hex(game))


def not_now(game: Game, what: str) -> Refusal:
    """Return, without raising it, a Refusal for a line that must wait, which says what to do first.

    `what` opens its sentence, as in "The turn cannot end yet".
    """
    waiting = pending(game)
    if waiting is None:
        return Refusal(f"{what}, because no missile is in flight: start one with `launch 9`.")
    way_out = _WAY_OUT[waiting.kind].format(missile=waiting.missile)
    return Refusal(f"{what}, because {way_out}.")


def require(game: Game, command: str, *kinds: Kind) -> Pending:
    waiting = pending(game)
    if waiting is None or waiting.kind not in kinds:
        raise not_now(game, f"You cannot `{command}` now")
    return waiting


def require_no_damage_rolls(game: Game, command: str) -> None:
    if game.attacks:
        raise Refusal(
            f"You cannot `{command}` while damage rolls wait, because their odds are already set. "
            "Finish the rolls first, or `undo` back to before the blast and do it there."
        )
