"""Reading the hexes of a `unit` line, where a number may also be a count, or belong to the next force."""

from fizzle.core import limits
from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Kind, Token
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex


def at_sure_hex(reader: Reader) -> bool:
    """Whether a hex comes next that cannot be a count, as three digits could be."""
    return reader.at_hex() and reader.peek().kind is not Kind.NUMBER_OR_HEX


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
    """Read one hex or more, and stop before a large count."""
    hexes = [reader.hex()]
    while True:
        ahead = reader.fork()
        if not (ahead.more() and ahead.at_hex()) or _at_large_count(ahead, game, after_a_break=reader.at_a_break):
            break
        token, hex_ = ahead.peek(), ahead.hex()
        code, length = match_type(ahead, game)
        if code and token.kind is Kind.NUMBER_OR_HEX and int(token.word) <= limits.COUNT:
            raise _hex_or_count(reader, token, code)
        has_own_hex = ahead.at_large_number(length) or ahead.peek(length).word in (":", "at", "in")
        if code and reader.at_a_break and not has_own_hex and not before_force:
            raise _whose_hex(reader, ahead, hex_, length)
        reader.position = ahead.position
        hexes.append(hex_)
    if reader.peek().word == "to" and reader.at_large_number(1):
        raise Refusal(
            f"Give each hex, as in `{hexes[-1]} {reader.peek(1).text}`. Only terrain runs from one hex to another."
        )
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


def _whose_hex(reader: Reader, ahead: Reader, hex_: Hex, length: int) -> Ambiguous:
    """Return the doubt about `hvy 0104, 0105 gev`. `reader` is at the comma, and `ahead` at the second type."""
    comma, start, end = reader.peek().start, ahead.peek().start, ahead.peek(length - 1).end
    words = reader.text[start:end]
    choices = [
        Choice(f"{hex_} as a hex of the force before it", reader.edited((comma, start, f"{hex_};"))),
        Choice(f"{words} in {hex_}", reader.edited((comma, end, f", {words} {hex_}"))),
    ]
    number = int(ahead.peek(-1).word)
    was_a_count = number <= limits.COUNT
    if was_a_count:
        choices.insert(0, Choice(f"a count of {number}", reader.edited((comma, start, f"; {number} x"))))
    return Ambiguous(f"{hex_} {words}", *choices, released=was_a_count)
