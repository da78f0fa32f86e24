"""Two types with nothing between them, which may be one unit: `Heavy GEVs`, `Command Post Building`."""

from fizzle.core.errors import Ambiguous, Choice
from fizzle.core.language.phrases.forces import Force
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game


def described(game: Game, code: str, number: int | None) -> str:
    """Return a force in words, such as "2 × Heavy Tank"."""
    return f"{number or 1} × {game.rules.types[code].name}"


def is_a_structure(game: Game, code: str) -> bool:
    return game.rules.types[code].kind in ("building", "post")


def question_two_types(
    reader: Reader, game: Game, first: Force, second: Force, *, separator: str = ",", released: bool = True
) -> None:
    """Raise `Ambiguous` if two types with only a space between them may name one unit, as `Heavy GEVs` may.

    Two different codes, such as `hvy gev`, pass as a list, and so do two types of which the first is plural.
    `separator` is the mark that the question offers to put between them, and `released` is passed to `Ambiguous`.
    """
    (start, first_end), (second_start, end) = first.span, second.span
    if reader.text[first_end:second_start].strip() or first.spelling == second.spelling:
        return
    codes = dict.fromkeys((second.code, first.code))
    names_a_structure = is_a_structure(game, first.code) and second.code == "building"
    are_codes = (first.spelling, second.spelling) == (first.code, second.code)
    if len(codes) == 2 and not names_a_structure and (are_codes or first.spelling.endswith("s")):
        return
    both = " and ".join(described(game, force.code, force.number) for force in (first, second))
    parted = Choice(both, reader.edited((first_end, first_end, separator)))
    number = first.number or second.number
    alone = [Choice(f"only {described(game, code, number)}", reader.edited((start, end, code))) for code in codes]
    raise Ambiguous(reader.text[start:end], parted, *alone, released=released)
