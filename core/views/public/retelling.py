"""The messages of the public record. They are written from its events, and never copied from the referee's."""

from fizzle.core.model.events.blast import Blasted, DetonationSet
from fizzle.core.model.events.board import TurnBegun, UnitsRecovered
from fizzle.core.model.events.flight import Declared, Ended, LaunchHexMoved, Rerouted, StageReached
from fizzle.core.model.game import Game
from fizzle.core.model.record import AnyEvent
from fizzle.core.model.warheads import Detonation
from fizzle.core.rules.blast.detonation import cratered
from fizzle.core.rules.blast.markers import marker, second_stage_summary
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.flight.position import fizzle_outlook
from fizzle.core.rules.pending import warhead_hex
from fizzle.core.wording import counted, listed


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
            draft.say(f"Recovered: {listed(names)}.", "chore")


def _what_is_left(game: Game, detonation: Detonation) -> str:
    if detonation.outcome == "failure":
        return "Nothing happens, as if it were shot down: no damage, crater or fratricide."
    if detonation.outcome == "second_stage":
        return second_stage_summary(game.rules)
    return marker(detonation.hex, detonation.ground, cratered(detonation.ground, detonation.outcome))
