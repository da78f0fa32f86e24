"""The word `safest` in a launch or a `via` line, which stands for the hexes that a search finds."""

from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Token
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex, hexes_in_a_line
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import Launch, declare
from fizzle.core.rules.flight.position import require_a_route
from fizzle.core.rules.forecast.plans import plan_of_latest


def asks_for_safest(reader: Reader) -> bool:
    """Whether the rest of the line asks for the safest route to be found."""
    return any(token.word == "safest" for token in reader.upcoming())


def by_the_safest_route(reader: Reader, draft: Draft, launch: Launch, route: list[Token]) -> tuple[Launch, bool]:
    """Find the safest route, and return the launch that flies it and whether it is proven to be the safest.

    `route` holds the line's tokens up to the end of its route. The line is saved with hexes in place of their `safest`,
    so that it always replays the same.
    """
    trial = Draft(draft.game, draft.roller)
    declare(trial, launch)
    via, proven = _search(draft, plan_of_latest(trial.game).game)
    reader.record_as(_words_for_safest(reader, route), f"via {hexes_in_a_line(via)}" if via else "")
    return launch._replace(via=tuple(via), safest=False), proven


def read_safest_stops(reader: Reader, draft: Draft) -> list[Hex]:
    """Read the `safest` of a `via` line, and return the hexes that it stands for. The record keeps those instead."""
    keyword = reader.advance()
    reader.end()
    missile = require_a_route(draft.game)
    draft.about = missile.name
    via, _ = _search(draft, draft.game)
    stops = via or [missile.route[-1]]
    reader.record_as(keyword, hexes_in_a_line(stops))
    return stops


def _search(draft: Draft, game: Game) -> tuple[list[Hex], bool]:
    """Return the `via` hexes of the safest way and whether that is proven. Warn if it is not."""
    # Kept out of start-up, which does not need it.
    from fizzle.core.rules.forecast.safest_route import safest_stops

    via, proven = safest_stops(game)
    if not proven:
        draft.warn("The search was cut short. This is the safest route that it found, and there may be a safer one.")
    return via, proven


def _words_for_safest(reader: Reader, route: list[Token]) -> Token:
    """Return a route's word `safest`, or its `via safest` as one token."""
    index = max(index for index, token in enumerate(route) if token.word == "safest")
    keyword, before = route[index], route[index - 1]
    if before.word != "via":
        return keyword
    return keyword._replace(start=before.start, text=reader.text[before.start : keyword.start] + keyword.text)
