"""Reading the hexes of a `unit` line, where a number may also be a count, or belong to the next force."""

from fizzle.core import limits
from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.phrases.forces import read_count, read_force, type_ahead
from fizzle.core.language.phrases.roster.settings import at_points
from fizzle.core.language.phrases.run_together import question_two_types
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Kind, Token
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.wording import spaced


def at_sure_hex(reader: Reader) -> bool:
    """Whether a hex comes next that cannot be a count, as three digits could be."""
    is_padded_count = reader.peek().word.startswith("00")
    return reader.at_hex() and not is_padded_count and reader.peek().kind is not Kind.NUMBER_OR_HEX


def question_large_count(reader: Reader, game: Game, *, released: bool) -> None:
    """Raise `Ambiguous` if three digits come next that may be a count, or a hex of the map that has lost its zero."""
    token = reader.peek()
    is_on_map = game.board is not None and token.hex is not None and token.hex in game.board
    if token.kind is not Kind.NUMBER_OR_HEX or not is_on_map or reader.peek(1).word in ("x", "×", "sp"):
        return
    as_hex = Choice(f"hex {token.hex}", reader.edited((token.start, token.end, str(token.hex))))
    if int(token.word) > limits.COUNT:
        after = reader.peek(1).word
        if after in game.rules.types or after.endswith("s"):
            return  # It is written as a count, such as `201 gev`, and is refused as too large.
        raise Ambiguous(token.text, as_hex, released=False)
    as_count = Choice(f"a count of {token.word}", reader.edited((token.start, token.end, f"{token.word} x")))
    raise Ambiguous(token.text, as_count, as_hex, released=released)


def read_entry_hexes(reader: Reader, game: Game, *, before_force: bool) -> list[Hex]:
    """Read the hexes of one entry of a `unit` line, stopping before a number that is a count or points.

    `before_force` says that they stand before their type. Raise `Ambiguous` if one could belong to the next entry.
    """
    hexes = [reader.hex()]
    last_break = None
    while True:
        ahead = reader.fork()
        if not (ahead.more() and ahead.at_hex()) or _at_large_count(ahead, game, after_a_break=reader.at_a_break):
            break
        if at_points(ahead):
            break
        token, hex_ = ahead.peek(), ahead.hex()
        code = match_type(ahead, game)[0]
        if code and token.kind is Kind.NUMBER_OR_HEX and int(token.word) <= limits.COUNT:
            raise _hex_or_count(reader, token, code)
        if reader.at_a_break:
            last_break = reader.peek().start, len(hexes)
        reader.position = ahead.position
        hexes.append(hex_)
    if last_break and not before_force:
        comma, before = last_break
        _question_whose_hexes(reader, game, comma, hexes[before:])
    if reader.peek().word == "to" and reader.at_large_number(1):
        end = reader.peek(1).hex or reader.peek(1).text
        raise Refusal(f"Give each hex, as in `{hexes[-1]} {end}`. Only terrain runs from one hex to another.")
    return hexes


def _at_large_count(reader: Reader, game: Game, *, after_a_break: bool) -> bool:
    token = reader.peek()
    if token.kind is not Kind.NUMBER_OR_HEX:
        return False
    if token.hex is None or reader.peek(1).word in ("x", "×"):
        return True
    ahead = reader.fork()
    ahead.advance()
    return after_a_break and int(token.word) <= limits.COUNT and bool(match_type(ahead, game)[0])


def _hex_or_count(reader: Reader, token: Token, code: str) -> Ambiguous:
    return Ambiguous(
        f"{token.text} {code}",
        Choice(f"a count of {token.word}", reader.edited((token.start, token.end, f"; {token.word} x"))),
        Choice(f"hex {token.hex}", reader.edited((token.start, token.end, f"{token.hex};"))),
        released=True,
    )


def _question_whose_hexes(reader: Reader, game: Game, comma: int, hexes: list[Hex]) -> None:
    """Raise `Ambiguous` if the hexes just read could belong to the next type, as in `hvy 0104, 0105 gev`.

    `hexes` are those after the comma, and `comma` is its index in the line's text.
    """
    if not type_ahead(reader, game):
        return
    ahead = reader.fork()
    force = read_force(ahead, game, read_count(ahead, game))
    if ahead.at_large_number() or ahead.peek().word in (":", "at", "in"):
        return
    (start, end), where = force.count_span, spaced(hexes)
    words = reader.text[start:end]
    choices = [
        Choice(f"the force before it in {where} too", reader.edited((comma, start, f"{where};"))),
        Choice(f"{words} in {where}", reader.edited((comma, end, f", {words} {where}"))),
    ]
    # Release 1.1 refused one hex straight before a type, and 1.0 took it for a count.
    was_refused = len(hexes) == 1 and bool(match_type(reader, game)[0])
    number = int(reader.peek(-1).word)
    was_a_count = was_refused and number <= limits.COUNT
    released = was_a_count or not was_refused
    if type_ahead(ahead, game):  # The hexes cannot be put after the force until it is known where the force ends.
        second = read_force(ahead, game, read_count(ahead, game))
        question_two_types(reader, game, force, second, released=released)
    if was_a_count:
        choices.insert(0, Choice(f"a count of {number}", reader.edited((comma, start, f"; {number} x"))))
    raise Ambiguous(f"{where} {words}", *choices, released=released)
