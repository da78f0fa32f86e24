"""Reading the words after `fire`, which may also end a `launch` line."""

from fizzle.core.language.phrases.dice import dice_after_equals
from fizzle.core.language.phrases.shooters import read_volley
from fizzle.core.language.phrases.type_names import starts_a_type
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.interception import orders
from fizzle.core.rules.interception.again import fire_again


def queue_shots(reader: Reader, draft: Draft) -> None:
    """Queue the shots that the rest of the line names. If it names none, repeat the previous missile's."""
    if (reader.done and reader.numbered() is None) or reader.peek().word == "=":
        fire_again(draft, dice_after_equals(reader))
    elif _at_early(reader, draft.game):
        reader.advance()
        orders.fire_early(draft)
    else:
        volley = read_volley(reader, draft)
        orders.fire(draft, volley, dice_after_equals(reader))


def _at_early(reader: Reader, game: Game) -> bool:
    is_a_shooter = "early" in game.units or starts_a_type("early", game.rules)
    return reader.peek().word == "early" and not is_a_shooter
