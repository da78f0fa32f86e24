"""Reading the words after `fire`, which may also end a `launch` line."""

from fizzle.core.errors import Ambiguous, Choice
from fizzle.core.language.phrases.dice import dice_after_equals
from fizzle.core.language.phrases.flight.shooters import read_volley, take_plus
from fizzle.core.language.phrases.type_names import starts_a_type
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Kind
from fizzle.core.model.game import Game
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.interception import orders
from fizzle.core.rules.interception.again import fire_again, is_worth_repeating


def queue_shots(reader: Reader, draft: Draft) -> None:
    """Queue the shots that the rest of the line names, and roll them with any dice after `=`.

    With no shooters, or after a `+`, repeat the previous missile's shots. `early` moves the queued shots to the first
    hexes that their guns can reach.
    """
    game = draft.game
    if (reader.done and reader.numbered() is None) or reader.peek().word == "=":
        fire_again(draft, (), dice_after_equals(reader))
    elif _at_early(reader, game):
        reader.advance()
        orders.fire_early(draft)
    elif take_plus(reader, game):
        volley = read_volley(reader, draft)
        fire_again(draft, volley, dice_after_equals(reader))
    else:
        if _f_may_stand_alone(reader, game) and is_worth_repeating(game):
            raise _only_or_as_well(reader)
        reader.more()
        volley = read_volley(reader, draft)
        orders.fire(draft, volley, dice_after_equals(reader))


def _at_early(reader: Reader, game: Game) -> bool:
    is_a_shooter = "early" in game.units or starts_a_type("early", game.rules)
    return reader.peek().word == "early" and not is_a_shooter


def _f_may_stand_alone(reader: Reader, game: Game) -> bool:
    """Whether the `f` just read could be an item of its own, meaning the previous missile's shooters.

    It could if a comma or `and` follows it, and also in a launch, whose shooters need no `f` before them.
    """
    if reader.peek().kind is Kind.SEPARATOR:
        return True
    is_a_name = "f" in game.units or reader.peek(-2).word in ("as", "by")
    return reader.position > 1 and reader.peek(-1).word == "f" and not is_a_name


def _only_or_as_well(reader: Reader) -> Ambiguous:
    """Return the question of whether the shooters after an `f` replace the previous missile's, or join them."""
    start, released = reader.position - 1, not reader.at_a_break
    reader.more()
    shooters = reader.fork().rest().partition("=")[0].strip()
    return Ambiguous(
        f"{reader.since(start)} {shooters}",
        Choice(f"only {shooters}", reader.rewritten(start, "fire")),
        Choice(f"the previous missile's shooters, and {shooters} too", reader.rewritten(start, "f +")),
        released=released,
    )
