"""Reading a launch: its length or route, its side and name, and any shots that follow it."""

import re

from fizzle.core.errors import Ambiguous, Choice, Malformed, Refusal
from fizzle.core.language.phrases.flight.safest import by_the_safest_route
from fizzle.core.language.phrases.flight.shooters import at_shooters
from fizzle.core.language.phrases.flight.volleys import queue_shots
from fizzle.core.language.phrases.names import read_new_name, read_side, read_unit, take_unit
from fizzle.core.language.phrases.type_names import starts_a_type
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Kind
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import EMPTY_CRAWLER, LOADED_CRAWLER, Unit
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import Launch, declare
from fizzle.core.rules.sequence import take_off_at_once
from fizzle.core.wording import counted

_DIGITS_AND_A_WORD = re.compile(r"([1-9][0-9]{1,2})( ?)([^\W\d].*)")
_LONGEST_LIKELY_FLIGHT = 50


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
    further_lengths = []
    reader.take("from")
    if not launch.offboard:
        _ask_if_length_and_count_ran_together(reader, draft.game)
    if reader.at_hex():
        launch = _read_route(reader, draft.game, launch._replace(start=reader.hex()))
    elif reader.at_number() and not launch.offboard:
        launch = launch._replace(length=_read_length(reader))
        while _at_another_length(reader.fork(), draft.game):
            if not reader.at_a_break:
                # `l 1 2` may be a slip for `l 12`, and `l 9 2` may lack its shooters.
                raise Malformed("A missile has one distance, as in `launch 9`. For several, use commas: `launch 7, 8`.")
            reader.more()
            further_lengths.append(_read_length(reader))
    elif not launch.offboard:
        crawler = _take_crawler(reader, draft.game)
        if crawler:
            launch = _read_route(reader, draft.game, launch._replace(crawler=crawler.name))
    route_tokens = tokens[: len(tokens) - len(reader.upcoming())]
    launch = read_side_and_name(reader, draft, launch)
    proven = None
    if launch.safest:
        launch, proven = by_the_safest_route(reader, draft, launch, route_tokens)
    declare(draft, launch)
    if further_lengths:
        _declare_further(reader, draft, launch, further_lengths)
    if reader.more():
        _fire_at_once(reader, draft)
    return proven


def _read_length(reader: Reader) -> int:
    length = reader.distance()
    if not length:
        raise Refusal("A missile flies at least 1 hex. Type `launch 1`, or `launch` if the length is not known.")
    return length


def _at_another_length(ahead: Reader, game: Game) -> bool:
    """Whether another missile's length comes next, and not a count of shooters, as the 2 of `l 9, 2 gev` is."""
    if not (ahead.more() and ahead.at_small_number()):
        return False
    ahead.advance()
    word = ahead.peek().word
    if starts_a_type(word, game.rules) or word in game.units or "/" in word:
        return False
    return ahead.at_a_break or word[0].isdigit() or word in ("hex", "hexes", "by", "as", "f", "fire")


def _declare_further(reader: Reader, draft: Draft, first: Launch, lengths: list[int]) -> None:
    """Declare the missiles after the first of a line. Refuse a name or shots, which could be meant for any of them."""
    if first.name:
        raise Refusal("A name fits one missile. Launch that one on a line of its own.")
    if reader.more():
        launches = reader.since(0)
        if not (reader.peek().word in ("f", "fire") or at_shooters(reader, draft.game)):
            reader.end()
        raise Refusal(f"Shots are for one missile at a time. Type `{launches}`, then the shots as each one flies.")
    for length in lengths:
        declare(draft, first._replace(length=length))


def _ask_if_length_and_count_ran_together(reader: Reader, game: Game) -> None:
    """Raise `Ambiguous` for `l 92gev` or `l 92 gev`, either of which could be `l 9 2gev` with a space missed."""
    token = reader.peek()
    before, rest = reader.peek(-reader.position).text, token.text + reader.text[token.end :]
    match = _DIGITS_AND_A_WORD.fullmatch(rest)
    if not match or token.word in game.units or token.kind is Kind.QUOTED:
        return
    digits, space, shooters = match.groups()
    if not starts_a_type(shooters.split()[0].casefold().rstrip(",;"), game.rules):
        return
    as_a_length = Choice(f"a flight of {digits} hexes", f"{before} {digits} fire {shooters}")
    length, count = digits[:-1], digits[-1]
    apart = Choice(
        f"a flight of {counted(int(length), 'hex')}, with {count} shooting", f"{before} {length} {count} {shooters}"
    )
    if not space:
        as_a_count = Choice(f"{digits} shooting, on a flight of unknown length", f"{before} fire {rest}")
        raise Ambiguous(token.text, as_a_count, as_a_length, apart, released=True)
    if len(digits) == 2 and int(digits) > _LONGEST_LIKELY_FLIGHT and int(count) > 1:
        raise Ambiguous(digits, as_a_length, apart, released=True)


def _fire_at_once(reader: Reader, draft: Draft) -> None:
    """Put the missile just declared into flight, and queue the shots that end its `launch` line.

    Raise `ShotsTooSoon` if it cannot fly yet.
    """
    game, word = draft.game, reader.peek()
    says_fire = word.word in ("f", "fire") and word.word not in game.units and word.word not in game.rules.types
    if not (says_fire or at_shooters(reader, game)):
        reader.end()
    follows_a_new_name = reader.peek(-2).word == "as" or (reader.peek(-2).word == "by" and not game.sides)
    if follows_a_new_name and not (says_fire or word.text[:1].isdigit()):
        _doubt_the_end_of_the_name(reader, draft)
    if says_fire:
        reader.advance()
    try:
        take_off_at_once(draft)
    except Refusal as refusal:
        shots = f"fire {reader.text[reader.peek().start :]}"
        raise ShotsTooSoon(str(refusal), reader.text[: word.start].strip(" ,;"), shots.strip()) from None
    queue_shots(reader, draft)


def _doubt_the_end_of_the_name(reader: Reader, draft: Draft) -> None:
    """Warn that the shooter after a new name could be the rest of that name.

    Raise `Ambiguous` instead if both words are capitalised. A quoted name needs neither.
    """
    name, word = reader.peek(-1), reader.peek()
    if name.kind is Kind.QUOTED:
        return
    whole = f"{name.text} {word.text}"
    if whole.istitle() and word.kind is Kind.WORD:
        line = reader.text
        raise Ambiguous(
            whole,
            Choice(
                f"the name {name.text}, with {word.text} shooting", f"{line[: word.start]}fire {line[word.start :]}"
            ),
            Choice(f"the name {whole}", f'{line[: name.start]}"{whole}"{line[word.end :]}'),
            released=True,
        )
    draft.warn(f'The name is {name.text}, and `{word.text}` shoots. For one name, type "{whole}".')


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
    """Add to the launch its target, and any `via` or `safest` on either side of that.

    In a path, such as `0501-0603-0704`, the last hex is the target and those on the way are `via` hexes.
    """
    launch = _read_way(reader, launch)
    if not (reader.take("to", "at") or (launch.crawler and not launch.via and reader.at_hex())):
        raise reader.expected("`to` and the target hex")
    path = [_read_target(reader, game)]
    while reader.take("to"):
        path.append(_read_target(reader, game))
    *stops, target = path
    reader.more()
    if stops and (launch.safest or reader.peek().word in ("via", "safest")):
        raise Refusal("A path gives the whole route. Put every hex in it, in order, with no `via` or `safest`.")
    return _read_way(reader, launch._replace(target=target, via=(*launch.via, *stops)))


def _read_target(reader: Reader, game: Game) -> Hex:
    if reader.at_hex():
        return reader.hex()
    unit = take_unit(reader, game)
    if unit is None:
        return reader.hex()
    if not unit.hex:
        raise Refusal(examples_for(game.board, f"{unit.name} is not on the map. Give the target's hex, as in `0712`."))
    return unit.hex


def _read_way(reader: Reader, launch: Launch) -> Launch:
    while word := reader.take("via", "safest"):
        if word == "via" and reader.take("safest"):
            word = "safest"
        if launch.safest or (word == "safest" and launch.via):
            raise Refusal("`safest` chooses the whole route. Give it once, with no `via`.")
        if word == "safest":
            launch = launch._replace(safest=True)
        else:
            launch = launch._replace(via=(*launch.via, *read_stops(reader, links=bool(launch.target))))
    return launch


def read_stops(reader: Reader, *, links: bool = True) -> list[Hex]:
    """Read the hexes after `via`. With `links`, dashes or arrows may join them."""
    stops = [reader.hex()]
    while reader.more():
        if links and reader.peek().kind is Kind.LINK:
            reader.advance()
        elif not reader.at_large_number():
            break
        stops.append(reader.hex())
    return stops
