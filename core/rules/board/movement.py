"""What it costs to enter a hex. It is shown for reference: Fizzle moves no unit."""

from typing import Literal, NamedTuple

from fizzle.core.model.pieces import Ground, Terrain
from fizzle.core.model.tables import Rules

MOVERS = ("infantry", "Ogre, shvy", "GEV", "light tracked", "heavy tracked", "wheeled")


class Cost(NamedTuple):
    points: int
    stops: bool = False
    mishap: Literal["disabled", "stuck"] | None = None


def costs(rules: Rules, terrain: Terrain) -> dict[str, Cost | None]:
    """Return what it costs each class of mover to enter this terrain, or None for one that may not."""
    figures = rules.movement
    extra = 0
    if terrain == "small-crater":
        extra = figures.small_crater_extra
    one = Cost(1)
    two = Cost(2)
    bogged = Cost(2, stops=True, mishap="disabled")
    stuck = Cost(2, stops=True, mishap="stuck")
    walking = Cost(figures.infantry_and_ogres + extra)
    light = bogged._replace(points=figures.light + extra)
    heavy = stuck._replace(points=figures.heavy + extra)
    rubble = (walking, walking, light, light, heavy, None)
    # Each terrain's costs are in the order of MOVERS.
    columns: dict[Terrain, tuple[Cost | None, ...]] = {
        "clear": (one, one, one, one, one, Cost(4)),
        "forest": (one, one, bogged, two, one, None),
        "town": (one, two, Cost(2, stops=True), two, two, two),
        "swamp": (one, stuck, bogged, bogged, stuck, None),
        "water": (two, two, one, None, None, None),
        "rubble": rubble,
        "small-crater": rubble,
        "crater": (None,) * len(MOVERS),
    }
    return dict(zip(MOVERS, columns[terrain], strict=True))


def entry_cost(rules: Rules, ground: Ground) -> str:
    """Describe, for the referee, what it costs each class of mover to enter this ground."""
    if ground.terrain == "crater":
        return "Nothing may enter it."
    if rules.readings.river_bridges and ground.terrain == "water" and ground.road == "cut":
        return f"It counts as swamp. {entry_cost(rules, Ground('swamp'))}"
    alike: dict[Cost | None, list[str]] = {}
    for mover, cost in costs(rules, ground.terrain).items():
        alike.setdefault(cost, []).append(mover)
    barred = alike.pop(None, [])
    groups = [
        f"{_name_movers(movers)} {cost.points} MP{_describe_hazards(rules, cost)}"
        for cost, movers in alike.items()
        if cost
    ]
    if ground.terrain == "water":
        groups.append("Marines 1 MP")
    if barred:
        groups.append(f"no {_name_movers(barred)}")
    text = f"To enter: {'; '.join(groups)}."
    if ground.terrain == "small-crater":
        text += " Minimum move applies."
    if ground.road == "intact":
        text += f" The {ground.road_name} cancels the terrain."
    return text


def _name_movers(movers: list[str]) -> str:
    """Name a group of movers briefly, as "most" if it is all but one of them."""
    if len(movers) == len(MOVERS) - 1:
        return "most"
    return ", ".join(movers).replace("light tracked, heavy tracked", "tracked")


def _describe_hazards(rules: Rules, cost: Cost) -> str:
    """Return the words that follow a cost in MP, like `, must stop, disabled on 1–2`, or an empty string."""
    if cost.mishap:
        return f", must stop, {cost.mishap} on 1–{rules.movement.mishap_up_to}"
    if cost.stops:
        return ", must stop"
    return ""
