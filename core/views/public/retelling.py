"""The messages of the public record. They are written from its events, and never copied from the referee's."""

from collections.abc import Iterable

from msgspec.structs import replace

from fizzle.core.model.events.blast import Blasted, DetonationSet
from fizzle.core.model.events.board import TurnBegun, UnitsRecovered
from fizzle.core.model.events.common import Rolled
from fizzle.core.model.events.flight import Declared, Ended, LaunchHexMoved, Rerouted, ShotRolled, StageReached
from fizzle.core.model.game import Game
from fizzle.core.model.record import AnyEvent
from fizzle.core.model.warheads import Detonation
from fizzle.core.rules.blast.detonation import cratered
from fizzle.core.rules.blast.effects import read_die
from fizzle.core.rules.blast.markers import marker, second_stage_summary
from fizzle.core.rules.board.recovery import say_recovered
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.flight.position import fizzle_outlook
from fizzle.core.rules.formulas import number_to_hit, why_that_number
from fizzle.core.rules.interception.rolls import say_what_it_cost
from fizzle.core.rules.naming import gun_label, target_label
from fizzle.core.rules.pending import warhead_hex
from fizzle.core.wording import counted


def retell(draft: Draft, event: AnyEvent, before: Game) -> None:
    """Add to the draft the players' message about an event, if it is of a kind that has one.

    The draft must already hold the event, and `before` is the game without it.
    """
    game = draft.game
    match event:
        case Declared(missile=missile):
            draft.about = missile.name
            by = f" by {missile.side}" if missile.side else ""
            draft.say(f"{missile.name} is declared{by}: {describe_flight(missile)}.", "notable")
        case Rerouted():
            draft.about = game.missile.name
            draft.say(f"{draft.about} now flies {describe_flight(game.missile)}.")
        case LaunchHexMoved(missile=index):
            draft.about = game.missiles[index].name
            draft.say(f"{draft.about} now flies {describe_flight(game.missiles[index])}.")
        case ShotRolled(rolled=rolled) if rolled.shot.gun:
            say_what_it_cost(draft, rolled.shot.gun)
        case StageReached(stage="detonating") if before.flight.stage == "flying":
            draft.about = game.missile.name
            where = f" at {warhead_hex(game)}" if warhead_hex(game) else ""
            draft.say(f"{draft.about} detonates{where}{fizzle_outlook(game)}", "notable")
        case Ended(missile=index, status="scrubbed"):
            draft.about = game.missiles[index].name
            draft.say(f"{draft.about} is scrubbed.", "notable")
        case Ended(missile=index, status="fratricide"):
            draft.about = game.missiles[index].name
            draft.say(f"{draft.about} is lost to fratricide.", "grave")
        case DetonationSet(detonation=detonation):
            draft.about = detonation.missile
            was = before.detonation
            if detonation.effects == "applied" and not (was and (was.missile, was.effects) == (draft.about, "applied")):
                draft.say(_what_is_left(game, detonation), "chore")
        case Blasted(blast=blast):
            draft.about = blast.missile
            draft.say(f"Fratricide: no missile may fly within {counted(blast.radius, 'hex')} of it this turn.", "chore")
        case TurnBegun():
            draft.about = None
            draft.say(f"{game.turn_title()}.", "notable")
        case UnitsRecovered(units=names):
            say_recovered(draft, [game.unit(name) for name in names])


def retold_roll(game: Game, roll: Rolled, later: Iterable[AnyEvent]) -> Rolled:
    roll = replace(roll, number=game.rolls + 1)
    if roll.kind not in ("intercept", "damage"):
        return roll
    text, damage = f"{roll.target} rolls {roll.total}: {roll.result}.", roll.damage
    if roll.kind == "intercept" and (shot := next((e.rolled.shot for e in later if isinstance(e, ShotRolled)), None)):
        needs = f"{number_to_hit(shot)}{why_that_number(shot)}"
        text = f"{gun_label(game, shot.gun)} rolls {roll.total}, needs {needs}: {roll.result}."
    elif damage and (
        attack := next((a for a in game.attacks if (a.target, a.odds) == (roll.target, damage.odds)), None)
    ):
        label = target_label(game, attack, placed=False)
        if damage.counted:
            die = f"Count given, {roll.total} of {counted(damage.counted, 'die')}:"
        else:
            die = f"Rolls {roll.total}: {read_die(game, attack, roll.total)[1]},"
        text, damage = f"{label} {damage.working}: {damage.odds}. {die} {roll.result}.", replace(damage, label=label)
    return replace(roll, text=text, damage=damage)


def _what_is_left(game: Game, detonation: Detonation) -> str:
    if detonation.outcome == "failure":
        return "Nothing happens, as if it were shot down: no damage, crater or fratricide."
    if detonation.outcome == "second_stage":
        return second_stage_summary(game.rules)
    return marker(detonation.hex, detonation.ground, cratered(detonation.ground, detonation.outcome))
