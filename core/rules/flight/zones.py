"""Fratricide zones: what the map can tell about this turn's blasts, and what must be asked."""

from bisect import bisect
from collections.abc import Iterable

from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.warheads import Blast
from fizzle.core.wording import counted


def zones(game: Game) -> list[Blast]:
    return [blast for blast in game.blasts if blast.hex] if game.board else []


def zone_over(game: Game, hex_: Hex) -> Blast | None:
    for blast in game.blasts:
        if game.board and blast.hex and game.board.distance(blast.hex, hex_) <= blast.radius:
            return blast
    return None


def describe_zone(blast: Blast) -> str:
    return f"within {counted(blast.radius, 'hex')} of {blast.missile}'s blast" + (
        f" at {blast.hex}" if blast.hex else ""
    )


def first_barred(game: Game, route: Iterable[Hex]) -> tuple[Hex, Blast] | None:
    return next(((hex_, blast) for hex_ in route if (blast := zone_over(game, hex_))), None)


def check_clear(game: Game, hexes: Iterable[Hex], advice: str) -> None:
    if barred := first_barred(game, hexes):
        hex_, blast = barred
        raise Refusal(f"{hex_} is {describe_zone(blast)}, so fratricide bars it for this turn. {advice}")


def open_question(game: Game) -> tuple[int, int] | None:
    """The first waiting missile, and the blast, about which only the referee can tell."""
    for number, blast in enumerate(game.blasts):
        # Missiles wait, and are asked about, in the order of their numbers.
        asked = bisect(game.waiting, blast.spared[-1]) if blast.spared else 0
        for index in game.waiting[asked:]:
            missile = game.missiles[index]
            known = game.board and blast.hex and missile.target
            if not (missile.nuke or known):
                return index, number
    return None
