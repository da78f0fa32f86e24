"""What a check asks, and what it says of a reply before Enter."""

from msgspec.structs import replace

from fizzle.core.checks.check import Check, Item, after_lines
from fizzle.core.checks.occasions import Purpose
from fizzle.core.checks.replies import Reply
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.playing import play
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.naming import unit_label
from fizzle.core.views.advice.staleness import age_of
from fizzle.core.views.prompt import Prompt
from fizzle.core.wording import counted

_WHO_IS_LISTED = {
    Purpose.LAUNCH: "Before the launch: are these as shown on the table?",
    Purpose.PLAN: "Before the forecast: are these as shown on the table?",
    Purpose.NEW_ROUTE: "These could reach the new route. Are they as shown on the table?",
}


def heading(check: Check) -> str:
    """Return the sentence above the list, which says why these units are in it."""
    blast = check.occasion.detonation
    if blast:
        outcome = OUTCOME_NAMES[blast.outcome]
        return f"{blast.missile} goes off in {blast.hex}: {outcome}. Are these as shown on the table?"
    if not check.items:
        return "No unit needs checking in this turn."
    return _WHO_IS_LISTED[check.occasion.purpose]


def change_in(item: Item) -> str:
    """Say how a unit differs from the record, or that it is disabled. Return nothing for a ready one in its place."""
    was, now = item.was, item.now
    words = []
    if now.hex != was.hex:
        words.append(f"→ {now.hex}")
    if now.state != "ready":
        words.append(now.state)
    elif was.state != "ready":
        words.append("recovered")
    return " ".join(words)


def check_prompt(check: Check) -> Prompt:
    """Return what the referee can do next. It names no dice, since none are taken while the list is open."""
    game = check.game
    if check.picked in game.units:
        unit = game.units[check.picked]
        if check.carried_to:
            text = f"{unit_label(game, unit)}: arrows move it, Enter drops it in {check.carried_to}."
            return Prompt(text, (check.carried_to.name,))
        if not unit.hex:
            return Prompt(f"{unit_label(game, unit)}: type r if it has recovered, or x if it is destroyed.", ("r", "x"))
        text = f"{unit_label(game, unit)}: type its hex, or x destroyed, d disabled, r recovered."
        return Prompt(text, (unit.hex.name, "x", "d", "r"))
    if not check.items:
        return Prompt(f"Enter if it is {game.turn_name()}. If it is later, press →.", ("turn",))
    first = check.items[0]
    if not first.now.hex:
        return Prompt("Enter if all is right. If a unit has recovered, type its tag and r.", (f"{first.tag} r",))
    beside = first.now.hex
    if game.board:
        beside = game.board.hex_at(beside.column, beside.row - 1 or 2)
    examples = (f"{first.tag} {beside}", f"{first.tag} x destroyed", "d disabled", "r recovered")
    return Prompt("Enter if all is right. If not, type a unit's tag and its new hex.", examples)


def warning_after(check: Check, game: Game) -> list[Said]:
    """Return a warning if any unit that the check listed still has an unconfirmed hex in `game`, or else [].

    `game` is the game after the check's line was played. A `plan` gets no warning.
    """
    if check.occasion.purpose is Purpose.PLAN:
        return []  # The forecast says so itself.
    doubtful = [item.now for item in check.items if game.is_unconfirmed(_as_ruled(game, item.now))]
    if not doubtful:
        return []
    units = counted(len(doubtful), "unit")
    return [Said(f"Not checked: {units}, with positions {age_of(game, doubtful)}. Undo to be asked again.", "doubt")]


def _as_ruled(game: Game, unit: Unit) -> Unit:
    """Return a listed unit as the line found it: confirmed if it has been, but not yet harmed."""
    return replace(unit, confirmed_turn=game.units.get(unit.key, unit).confirmed_turn)


def foretold(check: Check, reply: Reply) -> Said:
    """Say what a reply would do, or raise the refusal that it would get."""
    if reply.turn:
        return Said(f"It is {after_lines(check.start, reply.turn.lines).turn_name()}.")
    if reply.correction:
        events = play(check.game, reply.correction, lambda: 1).step.events
        said = [event for event in events if isinstance(event, Said) and event.tone != "check"]
        doubts = [each.text for each in said if each.tone in ("doubt", "grave")]
        if doubts:
            return Said(" ".join(doubts), "doubt")
        return Said(said[0].text if said else reply.correction)
    assert reply.unit
    return Said(f"{unit_label(check.game, reply.unit)}. Add its new hex, or x destroyed, d disabled, r recovered.")
