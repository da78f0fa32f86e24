"""Reading what `set` and `ready` change about units."""

from fizzle.core.errors import Refusal, TwoMeanings, did_you_mean
from fizzle.core.language.phrases.names import read_side, read_unit, take_group, take_unit
from fizzle.core.language.phrases.vocabulary import PART_WORDS
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import UNIT_STATES, Unit, UnitState
from fizzle.core.rules.board import roster
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed, quoted

_STATES: dict[str, UnitState] = {
    "dead": "destroyed",
    "killed": "destroyed",
    **{str(each): each for each in UNIT_STATES},
}
_STATE_WORDS = Phrases(_STATES)


def set_units(reader: Reader, draft: Draft) -> None:
    """Read the rest of a `set` line, and apply its settings to each unit that it names."""
    if take_group(reader.fork(), draft.game) is not None:
        units = _read_recovering(reader, draft.game)
        if not reader.take("ready"):
            raise reader.expected(
                "`ready`", " `all` and a side mean their disabled units. For the rest, name each unit."
            )
        _recover(draft, units)
        return
    units = [read_unit(reader, draft.game)]
    while unit := _take_further_unit(reader, draft.game):
        units.append(unit)
    start = reader.position
    for unit in {unit.key: unit for unit in units}.values():
        reader.position = start
        settings = [_set_one(reader, draft, unit.name)]
        while reader.more():
            settings.append(_set_one(reader, draft, unit.name))
        _check_settings_agree(unit, settings)


def _take_further_unit(reader: Reader, game: Game) -> Unit | None:
    """Read another unit's name, if one comes before the settings.

    A name with no setting after it is taken to be the setting, so `set hvy1 dead` works beside a unit named Dead.
    """
    start = reader.position
    unit = take_unit(reader, game) if reader.more() else None
    if unit and not (reader.done or reader.at_number() or reader.peek().word in ("=", ":", "to")):
        return unit
    reader.position = start
    return None


def ready_units(reader: Reader, draft: Draft) -> None:
    """Read the rest of a `ready` line, and make those units ready."""
    units = _read_recovering(reader, draft.game)
    wrecks = [unit.name for unit in units if not unit.alive]
    if wrecks:
        draft.warn(f"This brings back what was destroyed: {listed(wrecks)}.")
    _recover(draft, units)


def _read_recovering(reader: Reader, game: Game) -> list[Unit]:
    """Read names, sides and `all`, and return the units that are to recover."""
    units: list[Unit] = []
    while True:
        group = take_group(reader, game)
        if group is None:
            units.append(read_unit(reader, game))
        else:
            units += [unit for unit in group if unit.state == "disabled"]
        if not reader.more() or reader.peek().word in UNIT_STATES:
            return list({unit.key: unit for unit in units}.values())


def _recover(draft: Draft, units: list[Unit]) -> None:
    for unit in units:
        roster.set_state(draft, unit, "ready")
    if not units:
        draft.say("None of them is disabled.")


def _set_one(reader: Reader, draft: Draft, name: str) -> str:
    """Read one setting and apply it to the named unit. Return the state, or the name of the figure, that it set."""
    unit = draft.game.unit(name)
    state = reader.take_phrase(_STATE_WORDS)
    if state:
        roster.set_state(draft, unit, state)
        return state
    if reader.take("side"):
        roster.set_side(draft, unit, read_side(reader, draft.game))
        return "side"
    if reader.take("defence", "defense"):
        reader.take("=", ":", "to")
        roster.set_defence(draft, unit, reader.number("its defence"))
        return "defence"
    part = reader.take("squads", "sp") or reader.take_phrase(PART_WORDS)
    if part:
        reader.take("=", ":", "to")
        roster.set_strength(draft, unit, part, reader.number(f"how many {part} it has left"))
        return part
    choices = [*UNIT_STATES, *unit.strength]
    raise reader.expected("what to set", did_you_mean(reader.peek().text, choices) or f" Use {', '.join(choices)}.")


def _check_settings_agree(unit: Unit, settings: list[str]) -> None:
    states = [each for each in settings if each in UNIT_STATES]
    if len(set(states)) > 1 or len(set(settings)) < len(settings):
        raise Refusal(f"That sets one thing of {unit.name}'s twice. Give it once.")
    parts, name = [each for each in settings if each in unit.strength], quoted(unit.name)
    weapons = [part for part in parts if part not in ("squads", "sp", Part.TREADS)]
    if (parts and "destroyed" in states) or (weapons and "disabled" in states):
        raise TwoMeanings(
            f"{parts[0]} … {states[0]}",
            f"To mark off a loss, give only how many are left: `set {name} {parts[0]} N`",
            f"For the whole unit, `set {name} {states[0]}`",
        )
