"""Handing each command to the rule that carries it out."""

from msgspec.structs import replace

from fizzle.core.commands import Command, missiles, table
from fizzle.core.model.events.common import Noted
from fizzle.core.rules import rolling, sequence, turns
from fizzle.core.rules.blast import auto, caught, counts
from fizzle.core.rules.blast.rolls import skip, skip_scenery
from fizzle.core.rules.board import orders_of_battle, roster, sightings, terrain
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight import launching, position
from fizzle.core.rules.forecast.plans import known_to_the_launcher, plan_of_latest
from fizzle.core.rules.house_rules import change_rules
from fizzle.core.rules.interception import again, orders


def with_safest_route(draft: Draft, command: Command) -> tuple[Command, bool | None]:
    """Return the command with hexes in place of any `safest`, and whether that route is proven to be the safest.

    The record keeps the hexes, so that the line always plays the same. With no `safest`, the second value is None.
    """
    match command:
        case missiles.Launch(safest=True):
            trial = Draft(draft.game, draft.roller)
            launching.declare(trial, command)
            in_flight = plan_of_latest(trial.game).game
        case missiles.Reroute(stops=()):
            draft.about = position.require_a_route(draft.game).name
            in_flight = known_to_the_launcher(draft.game)
        case _:
            return command, None
    from fizzle.core.rules.forecast.safest_route import safest_stops  # Too slow to import at every start.

    via, proven = safest_stops(in_flight)
    if not proven:
        draft.warn("The search was cut short. This is the safest route that it found, and there may be a safer one.")
    if isinstance(command, missiles.Launch):
        return replace(command, via=tuple(via), safest=False), proven
    return missiles.Reroute(tuple(via) or in_flight.missile.route[-1:]), proven


def carry_out(draft: Draft, command: Command) -> None:
    """Add the events of a command that changes the game to the draft, or refuse it."""
    match command:
        case missiles.Launch():
            _launch(draft, command)
        case missiles.Fire(batteries, again=True, dice=dice):
            again.fire_again(draft, batteries, dice)
        case missiles.Fire(batteries, dice=dice):
            orders.fire(draft, batteries, dice)
        case missiles.FireEarly():
            orders.fire_early(draft)
        case missiles.Hold(shooters):
            orders.hold(draft, shooters)
        case missiles.Locate(where):
            position.locate(draft, where)
        case missiles.Reroute(stops):
            position.reroute(draft, stops)
        case missiles.Adjust(by, reason):
            position.adjust(draft, by, reason)
        case missiles.Detonate(where, dice):
            position.detonate(draft, where)
            if dice:
                rolling.take_dice(draft, dice)
        case missiles.Scrub(missile):
            launching.scrub(draft, missile)
        case missiles.Reply(yes):
            sequence.answer(draft, yes=yes)
        case missiles.Dice(dice):
            rolling.take_dice(draft, dice)
        case missiles.Hits(dice):
            counts.take_counts(draft, dice)
        case missiles.Handful(number, dice):
            rolling.take_out_of_turn(draft, number, dice)
        case missiles.Roll():
            rolling.roll_for_referee(draft, command)
        case missiles.Skip("scenery"):
            skip_scenery(draft)
        case missiles.Skip(which):
            skip(draft, everything=which == "all")
        case missiles.SetAuto(choice):
            auto.choose(draft, choice)
        case missiles.Caught(rings):
            caught.resolve(draft, rings)
        case _:
            _keep_up_with_the_table(draft, command)


def _launch(draft: Draft, launch: missiles.Launch) -> None:
    launching.declare(draft, launch)
    for length in launch.further_lengths:
        launching.declare(draft, replace(launch, length=length))
    if launch.shots:
        sequence.take_off_at_once(draft)
        carry_out(draft, launch.shots)


def _keep_up_with_the_table(draft: Draft, command: Command) -> None:
    """Carry out a command about the roster, the map, the turn or the rules. Any other is a fault in the program."""
    game = draft.game
    match command:
        case table.AddUnits(forces):
            orders_of_battle.add_forces(draft, forces)
        case table.SetUnits(units, settings):
            orders_of_battle.set_units(draft, units, settings)
        case table.Ready(who):
            roster.make_ready(draft, who)
        case table.Move(legs):
            orders_of_battle.move(draft, legs)
        case table.Confirm(who):
            sequence.confirm(draft, who)
        case table.Check():
            sequence.check(draft)
        case table.See(seen):
            sightings.see(draft, seen)
        case table.Gone(who):
            sightings.gone(draft, who)
        case table.Remove(who):
            roster.remove(draft, roster.units_meant(game, who))
        case table.ChooseSide(side):
            roster.choose_side(draft, side)
        case table.SetMap(board):
            terrain.set_map(draft, board)
        case table.Lay(patches):
            terrain.lay(draft, patches)
        case table.Turn(str(side), int(round_)):
            turns.go_to_turn(draft, round_, side)
        case table.Turn(str(side)):
            turns.next_turn_of(draft, side)
        case table.Turn():
            turns.next_turn(draft)
        case table.SetOrder(sides):
            turns.set_order(draft, sides)
        case table.Note(text):
            draft.add(Noted(text, None if game.flight.missile is None else game.missile.name))
        case table.ChangeRules(changes):
            change_rules(draft, changes)
        case _:
            raise TypeError(f"no rule carries out {command!r}")
