"""Tables of what an attack does, which are made by trying the rules on a sample of each kind of target."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.rules.blast.attacks import SPILLOVER_RESULTS, attacks_on_ground, loss_a_roll, spillover
from fizzle.core.rules.blast.effects import harm_ground, harm_unit

NOTHING = "·"
_SHELTERS = (Ground("clear"), Ground("forest"), Ground("town"))
_WITH_NO_DIE = {"D": "X", "X": "destroyed", "NE": NOTHING}
"""How a spillover that needs no die is printed. It has been made milder already, so its D is what a rolled X does."""


def spillover_odds(rules: Rules, unit_type: UnitType, squads: int, ground: Ground) -> str:
    odds, _ = spillover(rules, unit_type, squads, ground)
    return _WITH_NO_DIE.get(odds, odds)


def spillover_by_name(rules: Rules) -> list[list[str]]:
    def rows(types: list[UnitType], squads: int) -> list[list[str]]:
        return _merged([each.name, *(spillover_odds(rules, each, squads, at) for at in _SHELTERS)] for each in types)

    infantry = [each for each in rules.units.values() if each.kind == "infantry"]
    table = rows([each for each in rules.units.values() if each.kind != "infantry"], 1)
    for squads in range(1, rules.sizes.squads_in_counter + 1):
        alike = rows(infantry, squads)
        table += [[f"{names if alike[1:] else 'Infantry'} ×{squads}", *odds] for names, *odds in alike]
    return [row for row in table if set(row[1:]) != {NOTHING}]


def effect_rows(rules: Rules) -> list[list[str]]:
    """Return what a D and an X do to each kind of target in an explosion, and then in a second-stage failure."""
    return _merged([*_effects_on_units(rules), *_effects_on_ground(rules)])


def _effects_on_units(rules: Rules) -> Iterator[list[str]]:
    rules = replace(rules, units=STANDARD.units)  # House rules may leave no type of some kind.
    game = Game(rules=rules)
    treads, points = loss_a_roll(rules, Part.TREADS), loss_a_roll(rules, "sp")
    of_kind = {each.kind: Unit("", code) for code, each in rules.types.items()}
    samples: list[tuple[str, Unit, str | None]] = [
        ("Vehicle", of_kind["armour"], None),
        ("Command Post", of_kind["post"], None),
        ("Either if disabled", replace(of_kind["armour"], state="disabled"), None),
        ("Infantry", of_kind["infantry"], "squads"),
        ("Train", of_kind["train"], None),
        ("Ogre weapon", of_kind["ogre"], Part.MAIN),
        ("Ogre treads", of_kind["ogre"], Part.TREADS),
        ("SP of a building or laser", of_kind["building"], "sp"),
    ]
    for label, sample, part in samples:
        unit = replace(sample, strength={part: treads + points} if part else {})
        results = [*"DX", *(SPILLOVER_RESULTS[result] for result in "DX")]
        harms = (harm_unit(game, unit, part, result)[1] or NOTHING for result in results)
        yield [label, *(harm.rpartition(", so ")[2] for harm in harms)]


def _effects_on_ground(rules: Rules) -> Iterator[list[str]]:
    samples = {
        "Town or forest": Ground("town"),
        "Town or forest with a road": Ground("town", road="intact"),
        "Damaged town or forest": Ground("town", damaged=True),
        "Road": Ground(road="intact"),
        "Bridge": Ground("water", road="intact"),
    }
    for label, ground in samples.items():
        blast = attacks_on_ground(rules, "full", None, 1, ground)[0]
        failure = attacks_on_ground(rules, "second_stage", None, 0, ground)[0]
        harms = (harm_ground(rules, ground, attack, result)[1] for attack in (blast, failure) for result in "DX")
        yield [label, *((harm or NOTHING).replace("bridge", "road") for harm in harms)]


def _merged(rows: Iterable[list[str]]) -> list[list[str]]:
    labels: dict[tuple[str, ...], list[str]] = {}
    for label, *cells in rows:
        labels.setdefault(tuple(cells), []).append(label)
    return [[", ".join(names), *cells] for cells, names in labels.items()]
