"""Reading a launch's route."""

from fizzle.core.errors import Refusal
from fizzle.core.language.reader import Reader
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import Launch, declare
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.plans import plan_of_latest
from fizzle.core.rules.forecast.safest_route import safest_route, waypoints


def read_route(reader: Reader, launch: Launch) -> Launch:
    launch = _read_way(reader, launch)
    if not (reader.take("to") or (launch.crawler and not launch.via and reader.at_hex())):
        raise reader.expected("`to` and the target hex")
    launch = launch._replace(target=reader.hex())
    reader.more()
    return _read_way(reader, launch)


def _read_way(reader: Reader, launch: Launch) -> Launch:
    while word := reader.take("via", "safest"):
        if launch.safest or (word == "safest" and launch.via):
            raise Refusal("`safest` chooses the whole route. Give it once, with no `via`.")
        if word == "safest":
            reader.placeholder = reader.peek(-1)
            launch = launch._replace(safest=True)
        else:
            via = [reader.hex()]
            while reader.more() and reader.digits() > 2:
                via.append(reader.hex())
            launch = launch._replace(via=(*launch.via, *via))
    return launch


def by_the_safest_route(reader: Reader, draft: Draft, launch: Launch) -> tuple[Launch, bool]:
    """The launch with the hexes in place of the word, which is what the record keeps; and whether they are proven."""
    trial = Draft(draft.game, draft.roller)
    declare(trial, launch)
    game = plan_of_latest(trial.game).game
    route, proven = safest_route(game)
    start, flown = (route[0], route[1:]) if launch.offboard else (game.missile.origin or route[0], route)
    via = waypoints(require_board(game), start, flown)
    reader.fill_in(f"via {' '.join(via)}" if via else "")
    if not proven:
        draft.doubt("The search was cut short. This is the safest route that it found, and there may be a safer one.")
    return launch._replace(via=tuple(via), safest=False), proven
