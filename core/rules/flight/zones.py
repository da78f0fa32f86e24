"""Fratricide zones: what the map can tell about this turn's blasts, and what must be asked."""

from collections.abc import Iterable

from fizzle.core.errors import Refusal
from fizzle.core.model.board import Hex
from fizzle.core.model.game import Game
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
        for index in game.waiting:
            missile = game.missiles[index]
            known = game.board and blast.hex and missile.target
            if not (missile.nuke or known or index in blast.spared):
                return index, number
    return None
