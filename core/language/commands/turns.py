"""Commands that say whose turn it is."""

from fizzle.core.errors import Ambiguous, Choice
from fizzle.core.language.command import Group
from fizzle.core.language.phrases.names import read_side
from fizzle.core.language.phrases.order_of_play import read_order
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.rules import turns
from fizzle.core.rules.board.lookup import known_side
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import quoted

TURNS = Group("Turns")


@TURNS.command(
    "turn",
    {
        "turn": "Starts the next player's turn. Fratricide ends, and missile racks can fire again.",
        "turn blue": "Starts blue's next turn. Once Fizzle knows whose turn it is, disabled units recover.",
        "turn 4 red": "Says that it is now red's turn in game turn 4. It cannot go back to an earlier turn.",
    },
    offers=("sides",),
)
def _turn(reader: Reader, draft: Draft) -> None:
    game = draft.game
    round_ = None
    if reader.more() and reader.at_number():
        round_ = reader.number("a game turn")
    side = None
    if reader.more():
        side = _read_side(reader, game)
    if round_ is None and reader.more() and reader.at_number():
        round_ = reader.number("a game turn")
    if round_ is not None:
        turns.go_to_turn(draft, round_, side or _only_side(game, round_))
    elif side:
        turns.next_turn_of(draft, side)
    else:
        turns.next_turn(draft)


def _read_side(reader: Reader, game: Game) -> str:
    """Read a side's name, which may be written as in `blue's`."""
    name = read_side(reader, game)
    return known_side(game, name) or name.removesuffix("'s")


def _only_side(game: Game, round_: int) -> str:
    """Return the game's only side, for a line such as `turn 4` that names none. With several, raise `Ambiguous`."""
    order = turns.rota_of(game).order
    if len(order) == 1:
        return order[0]
    choices = (Choice(f"{side}'s turn {round_}", f"turn {round_} {quoted(side)}") for side in order)
    raise Ambiguous(f"turn {round_}", *choices, released=False)


@TURNS.command(
    "order",
    {"order blue red": "Says who plays first. Otherwise sides play in the order in which they were declared."},
    offers=("sides",),
)
def _order(reader: Reader, draft: Draft) -> None:
    game = draft.game
    if game.flying and "order" in game.units and not known_side(game, reader.peek().text):
        raise reader.expected("a side")  # The line is then read as shots, by the unit of that name and others.
    turns.set_order(draft, read_order(reader, game))
