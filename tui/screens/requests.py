"""Carrying out the commands that only the app can."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fizzle.core.errors import Refusal
from fizzle.core.language.command import AppRequest
from fizzle.tui.desk import Words

if TYPE_CHECKING:
    from fizzle.tui.screens.table import TableScreen


def carry_out(table: "TableScreen", request: AppRequest) -> Words:
    desk = table.desk
    action, _, form = request.action.partition(" ")
    if action == "export":
        return desk.export(form, request.argument)
    at_the_desk: dict[str, Callable[[str], Words]] = {
        "new": desk.new,
        "open": desk.open,
        "rename": desk.rename,
        "load": desk.load,
    }
    if action in at_the_desk:
        return at_the_desk[action](request.argument)
    on_screen = {"show": _show, "find": _find, "help": _help, "games": _games, "delete": _delete, "quit": _quit}
    on_screen[action](table, request.argument)
    return []


def _show(table: "TableScreen", place: str) -> None:
    panes = {
        "missiles": table.missiles,
        "interceptors": table.interceptors,
        "outcomes": table.outcomes,
        "dice": table.entry,
    }
    if place not in panes and table.session.game.board is None:
        raise Refusal("This game has no map, and needs none. To use one, type `map ogre` or `map gev`.")
    table.go_to(panes.get(place, table.map))
    if place.isdigit():
        table.map.cursor = place


def _find(table: "TableScreen", words: str) -> None:
    table.interceptors.search = words
    table.interceptors.choose_first()
    table.go_to(table.interceptors)


# The other screens are imported when they are first wanted, to keep start-up quick.


def _help(table: "TableScreen", _: str) -> None:
    from fizzle.tui.screens.help import HelpScreen

    table.app.push_screen(HelpScreen(table.session.game.rules))


def _games(table: "TableScreen", _: str) -> None:
    from fizzle.tui.screens.games import GamesScreen

    table.app.push_screen(GamesScreen(table.desk, table.desk.folder.listings()), lambda words: table.begin(words or ()))


def _delete(table: "TableScreen", name: str) -> None:
    from fizzle.tui.screens.questions import confirm_deletion

    confirm_deletion(
        table.app, table.desk.folder.existing(name).stem, lambda: table.attempt(lambda: table.desk.delete(name))
    )


def _quit(table: "TableScreen", _: str) -> None:
    table.app.exit()
