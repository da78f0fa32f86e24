"""Reading a launch: its length or route, its side and name, and any shots that follow it."""

from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.names import read_new_name, read_side, read_unit, take_unit
from fizzle.core.language.phrases.shooters import at_shooters
from fizzle.core.language.phrases.volleys import queue_shots
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Token
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import EMPTY_CRAWLER, LOADED_CRAWLER, Unit
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import Launch, declare
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.plans import plan_of_latest
from fizzle.core.rules.forecast.safest_route import safest_route, waypoints
from fizzle.core.rules.sequence import take_off_at_once
from fizzle.core.wording import spaced


class ShotsTooSoon(Refusal):
    """The refusal of a launch that names shots although its missile must wait. It carries the line cut in two."""

    def __init__(self, message: str, launch: str, shots: str) -> None:
        super().__init__(message)
        self.launch, self.shots = launch, shots


def declare_launch(reader: Reader, draft: Draft) -> bool | None:
    """Read the rest of a `launch` line, declare the missile, and queue any shots that the line names.

    Return whether the route is proven to be the safest, or None if the line did not ask for that.
    """
    tokens = reader.upcoming()
    launch = Launch(offboard=bool(reader.take("offboard", "off-board")))
    reader.take("from")
    if reader.at_hex():
        launch = _read_route(reader, draft.game, launch._replace(start=reader.hex()))
    elif reader.at_number() and not launch.offboard:
        launch = launch._replace(length=reader.distance())
        if not launch.length:
            raise Refusal("A missile flies at least 1 hex. Type `launch 1`, or `launch` if the length is not known.")
    elif not launch.offboard:
        crawler = _take_crawler(reader, draft.game)
        if crawler:
            launch = _read_route(reader, draft.game, launch._replace(crawler=crawler.name))
    route_tokens = tokens[: len(tokens) - len(reader.upcoming())]
    launch = read_side_and_name(reader, draft, launch)
    proven = None
    if launch.safest:
        keyword = next(token for token in reversed(route_tokens) if token.word == "safest")
        launch, proven = _by_the_safest_route(reader, draft, launch, keyword)
    declare(draft, launch)
    if reader.more():
        _fire_at_once(reader, draft)
    return proven


def asks_for_safest(reader: Reader) -> bool:
    """Whether the rest of the line asks for the safest route to be found."""
    return any(token.word == "safest" for token in reader.upcoming())


def _fire_at_once(reader: Reader, draft: Draft) -> None:
    """Queue the shots that end a `launch` line."""
    game, word = draft.game, reader.peek()
    says_fire = word.word in ("f", "fire") and word.word not in game.units and word.word not in game.rules.types
    if not (says_fire or at_shooters(reader, game)):
        reader.end()
    if reader.peek(-2).word in ("as", "by") and not (says_fire or word.text[:1].isdigit()):
        name = reader.peek(-1).text
        if reader.peek(-2).word == "as" or not game.sides:
            draft.warn(f'The name is {name}, and `{word.text}` shoots. For one name, type "{name} {word.text}".')
    if says_fire:
        reader.advance()
    try:
        take_off_at_once(draft)
    except Refusal as refusal:
        shots = f"fire {reader.text[reader.peek().start :]}"
        raise ShotsTooSoon(str(refusal), reader.text[: word.start].strip(" ,;"), shots.strip()) from None
    queue_shots(reader, draft)


def _take_crawler(reader: Reader, game: Game) -> Unit | None:
    """Read the name of the launching crawler, unless the next name is a shooter's."""
    if reader.peek(1).word in ("to", "via", "safest"):
        return read_unit(reader, game, "a crawler")
    start = reader.position
    unit = take_unit(reader, game)
    if unit and (reader.done or reader.at_hex() or reader.peek().word in ("to", "via")):
        return unit
    if unit and unit.type in (LOADED_CRAWLER, EMPTY_CRAWLER) and reader.peek().word == "at":
        return unit
    reader.position = start
    return None


def read_side_and_name(reader: Reader, draft: Draft, launch: Launch) -> Launch:
    """Add to the launch any `by SIDE` and `as NAME` that come next."""
    while reader.more():
        if not launch.side and reader.take("by"):
            game = draft.game
            launch = launch._replace(side=read_side(reader, game) if game.sides else read_new_name(reader, game.rules))
        elif not launch.name and reader.take("as"):
            launch = launch._replace(name=read_new_name(reader, draft.game.rules))
        else:
            break
    return launch


def _read_route(reader: Reader, game: Game, launch: Launch) -> Launch:
    """Add to the launch its target, and any `via` or `safest` on either side of that."""
    launch = _read_way(reader, launch)
    if not (reader.take("to", "at") or (launch.crawler and not launch.via and reader.at_hex())):
        raise reader.expected("`to` and the target hex")
    launch = launch._replace(target=_read_target(reader, game))
    reader.more()
    return _read_way(reader, launch)


def _read_target(reader: Reader, game: Game) -> Hex:
    if reader.at_hex():
        return reader.hex()
    unit = take_unit(reader, game)
    if unit is None:
        return reader.hex()
    if not unit.hex:
        raise Refusal(f"{unit.name} is not on the map. Give the target's hex, as in `0712`.")
    return unit.hex


def _read_way(reader: Reader, launch: Launch) -> Launch:
    while word := reader.take("via", "safest"):
        if launch.safest or (word == "safest" and launch.via):
            raise Refusal("`safest` chooses the whole route. Give it once, with no `via`.")
        if word == "safest":
            launch = launch._replace(safest=True)
        else:
            via = [reader.hex()]
            while reader.more() and reader.at_large_number():
                via.append(reader.hex())
            launch = launch._replace(via=(*launch.via, *via))
    return launch


def _by_the_safest_route(reader: Reader, draft: Draft, launch: Launch, keyword: Token) -> tuple[Launch, bool]:
    """Find the safest route, and return the launch that flies it and whether it is proven to be the safest.

    The record keeps the route's hexes in place of the word `safest`, so that the line always replays the same.
    """
    trial = Draft(draft.game, draft.roller)
    declare(trial, launch)
    game = plan_of_latest(trial.game).game
    route, proven = safest_route(game)
    if launch.offboard:
        via = waypoints(require_board(game), route[0], route[1:])
    else:
        via = waypoints(require_board(game), game.missile.origin or route[0], route)
    reader.record_as(keyword, f"via {spaced(via)}" if via else "")
    if not proven:
        draft.warn("The search was cut short. This is the safest route that it found, and there may be a safer one.")
    return launch._replace(via=tuple(via), safest=False), proven
