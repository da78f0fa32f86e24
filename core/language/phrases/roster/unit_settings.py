"""Reading the `set` and `ready` lines, and applying settings to units."""

from fizzle.core.errors import Ambiguous, Choice, Outdated, Refusal, did_you_mean
from fizzle.core.language.phrases.names import read_unit, take_group, take_unit
from fizzle.core.language.phrases.roster.settings import HIDDEN, SIGHTS, Sense, Setting, starts_a_setting, take_setting
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import UNIT_STATES, Unit
from fizzle.core.rules.board import roster
from fizzle.core.rules.board.hiding import set_hidden
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.formulas import full_strength
from fizzle.core.rules.points import set_points
from fizzle.core.wording import listed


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
    units = [_take_the_one_to_hide(reader, draft.game) or read_unit(reader, draft.game)]
    while unit := _take_further_unit(reader, draft.game):
        units.append(unit)
    reader.take(":")
    reader.more()
    stages = [_read_settings(reader, draft.game, units[0])]
    while reader.take("then"):
        stages.append(_read_settings(reader, draft.game, units[0]))
    for settings in stages:
        released = all(each.is_released for each in settings)
        if released and _gives_one_thing_twice(settings):
            in_turn = reader.edited(*((each.start, each.start, "then") for each in settings[1:]))
            raise Outdated(f"That gives two values for the same thing on {units[0].name}. Give one.", in_turn)
        question_settings(reader, settings, released=released)
    for unit in {unit.key: unit for unit in units}.values():
        for settings in stages:
            apply_settings(draft, unit, settings)


def _take_the_one_to_hide(reader: Reader, game: Game) -> Unit | None:
    """Read the type in `set Ninja hidden` or `set Ninja seen`, and return its unit, if just one of them survives."""
    code, length = match_type(reader, game)
    if take_unit(reader.fork(), game) or reader.peek(length).word not in SIGHTS:
        return None
    alike = [unit for unit in game.units.values() if unit.type == code and unit.alive]
    if len(alike) != 1:
        return None
    reader.position += length
    return alike[0]


def _read_settings(reader: Reader, game: Game, unit: Unit) -> list[Setting]:
    """Read settings up to the end of the line, or up to a `then`."""
    settings: list[Setting] = []
    while not settings or (reader.more() and reader.peek().word != "then"):
        setting = take_setting(reader, game, settings)
        if setting is None:
            choices = [*UNIT_STATES, *unit.strength, "points", *SIGHTS]
            hint = did_you_mean(reader.peek().text, choices) or f" Use {', '.join(choices)}."
            raise reader.expected("what to set", hint)
        settings.append(setting)
    return settings


def _gives_one_thing_twice(settings: list[Setting]) -> bool:
    names = [each.name for each in settings]
    return len(set(names)) < len(names) or len(set(names).intersection(UNIT_STATES)) > 1 or set(SIGHTS) <= set(names)


def _take_further_unit(reader: Reader, game: Game) -> Unit | None:
    """Read another unit's name, if one comes before the settings.

    A name with no setting after it is taken to be the setting, so `set hvy1 dead` works beside a unit named Dead.
    """
    start = reader.position
    unit = take_unit(reader, game) if reader.more() else None
    ends_a_setting = reader.done or reader.at_number() or reader.peek().word in ("=", ":", "to")
    if unit and not (ends_a_setting and starts_a_setting(unit.key)):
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
    """Read names, sides and `all`, and return the units to make ready: those named, and each group's disabled ones."""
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


def question_settings(reader: Reader, settings: list[Setting], *, released: bool) -> None:
    """Raise `Ambiguous` if some numbers may be either what is left or what is lost.

    That is so after a dash, and beside a `destroyed` or `disabled` that may be said of the parts or of the whole unit.
    """
    doubted = [each for each in settings if each.sense is Sense.DASHED]
    states = [each for each in settings if each.name in ("destroyed", "disabled")]
    bare = [each for each in settings if each.is_bare]
    if states and states[0].name == "disabled":
        bare = [each for each in bare if each.name not in ("squads", "sp", Part.TREADS)]
    if states and bare:
        doubted = sorted(doubted + bare, key=lambda each: each.start)
    else:
        states = []
    if not doubted:
        return
    figures = listed(f"{each.amount} {each.name}" for each in doubted)
    whole_unit = "".join(f", and the whole unit {state.name}" for state in states[:1])
    left = [(each.start, each.end, f"{each.name} {each.amount} left") for each in doubted]
    lost = [(each.start, each.end, f"{each.name} -{each.amount}") for each in doubted]
    dropped = [(state.start, state.end, "") for state in states]
    words = reader.text[min(each.start for each in doubted + states) : max(each.end for each in doubted + states)]
    raise Ambiguous(
        words,
        Choice(f"{figures} left{whole_unit}", reader.edited(*left)),
        Choice(f"a loss of {figures}", reader.edited(*lost, *dropped)),
        released=released,
    )


def apply_settings(draft: Draft, unit: Unit, settings: list[Setting]) -> None:
    settings = [each._replace(name=_figure_meant(draft.game, unit, each)) for each in settings]
    if _gives_one_thing_twice(settings):
        raise Refusal(f"That gives two values for the same thing on {unit.name}. Give one.")
    for setting in settings:
        unit = draft.game.units[unit.key]
        if setting.is_strength:
            roster.set_strength(draft, unit, setting.name, _amount_left(draft.game, unit, setting))
        elif setting.name == "side":
            roster.set_side(draft, unit, setting.side)
        elif setting.name in SIGHTS:
            set_hidden(draft, unit, hidden=setting.name == HIDDEN)
        elif setting.name == "points":
            set_points(draft, unit, setting.amount or 0)
        elif setting.name == "defence":
            roster.set_defence(draft, unit, setting.amount or 0)
        else:
            roster.set_state(draft, unit, UNIT_STATES[UNIT_STATES.index(setting.name)])


def _figure_meant(game: Game, unit: Unit, setting: Setting) -> str:
    """Return the name of what the setting changes on this unit.

    A bare `17/56` means the one part that began with 56, and is refused if there is not just one. On an Ogre that has
    only racks, `missile` means its internal missiles.
    """
    full = full_strength(game, unit.type)
    if not setting.name:
        parts = [part for part, most in full.items() if most == setting.out_of]
        if len(parts) != 1:
            raise Refusal(f"Say what {unit.name} has {setting.amount} of, as in `treads {setting.amount}`.")
        return parts[0]
    has_only_racks = full.get(Part.INTERNAL) and not (full[Part.MISSILE] or unit.strength.get(Part.MISSILE))
    was_accepted = setting.amount == 0 and not setting.number_first  # Releases took `missile 0`, and changed nothing.
    if setting.name == Part.MISSILE and has_only_racks and not was_accepted:
        return Part.INTERNAL
    return setting.name


def _amount_left(game: Game, unit: Unit, setting: Setting) -> int:
    """Return how many of a part the unit has once the setting is applied.

    Refuse numbers that do not fit the unit, such as a loss of more than it has.
    """
    part, amount = setting.name, setting.amount
    if part not in unit.strength:
        return 0  # The roster refuses it, and lists what can be set.
    now, full = unit.strength[part], full_strength(game, unit.type).get(part)
    if amount is None:
        if now != 1:
            raise Refusal(f"{unit.name} has {now} {part}. Say how many it lost, as in `lost 1 {part}`.")
        return 0
    if setting.out_of is not None:
        if setting.out_of != full and part not in ("sp", "squads"):
            raise Refusal(f"{unit.name} began with {full} {part}, not {setting.out_of}. Check the name and the part.")
        if amount > setting.out_of:
            raise Refusal(f"{amount} is more than {setting.out_of}. Put what is left first.")
        if setting.sense is Sense.LOST and setting.out_of != now:
            raise Refusal(f"{unit.name} has {now} {part}, not {setting.out_of}. Give only how many are left.")
    if setting.sense is Sense.GAINED:
        return now + amount
    if setting.sense is not Sense.LOST:
        return amount
    if amount > now:
        raise Refusal(f"{unit.name} has only {now} {part} to lose. For none left, give `{part} 0`.")
    return now - amount
