"""Commands for the app's screen."""

import re

from fizzle.core.language.command import Group
from fizzle.core.language.requests import ChangeTheme, Copy, CopyTurn
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.rules.board.lookup import check_roll_exists
from fizzle.core.rules.draft import Draft

SCREEN = Group("On the screen")


@SCREEN.command(
    "theme",
    {"theme light": "Changes the colours, for every game: `dark`, `light` or `contrast`."},
    words=("dark", "light", "contrast"),
)
def _theme(reader: Reader, draft: Draft) -> ChangeTheme:
    return ChangeTheme(re.sub("^high[- ]", "", reader.rest().casefold()))


@SCREEN.command(
    "copy",
    {
        "copy": "Copies the latest answer, to paste into a message.",
        "copy 14": "Copies the answer with roll 14.",
        "copy turn": "Copies this turn as a Discord message, or the latest turn that had a launch.",
    },
    words=("turn",),
)
def _copy(reader: Reader, draft: Draft) -> Copy | CopyTurn:
    if reader.take("turn"):
        return CopyTurn()
    if reader.done and reader.numbered() is None:
        return Copy()
    number = reader.take_numbered() or reader.number("a roll's number")
    check_roll_exists(draft.game, number)
    return Copy(number)
