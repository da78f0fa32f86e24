"""`board`, which keeps a board's terrain for later games, and lays it."""

from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.requests import BoardRequest, KeepBoard, LayBoards, ListBoards
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.rules.board.printed_boards import board_name, boards_of
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed

KEPT_BOARDS = Group("Kept boards")


@KEPT_BOARDS.command(
    "board",
    {
        "board G1": "In the app: lays a kept board's terrain, wherever that board lies. `board ogre` is built in.",
        "board save G1": "In the app: keeps that board's terrain, as it was before any blast, for later games.",
        "board": "In the app: lists the kept boards, and says where their files are.",
    },
    words=("save", "ogre"),
)
def _board(reader: Reader, draft: Draft) -> BoardRequest:
    if draft.game.flying and "board" in draft.game.units:
        raise Malformed("`board` is a unit's name, so it starts a shot while a missile flies.")
    if reader.done:
        return ListBoards()
    is_saving = reader.take("save", "keep")
    names = []
    while reader.more():
        name = board_name(reader.peek().text)
        if name is None:
            raise reader.expected("a board's name", " It is G1 to G9, S1 to S9, `ogre`, or a size such as `20x20`.")
        names.append(name)
        reader.advance()
    on_map = boards_of(draft.game)
    if not on_map:
        example = next(iter(names), "G1").replace("-", " ")
        raise Refusal(f"This game has no map. Set one first, as in `map {example}`.")
    for name in names:
        if name not in on_map:
            raise Refusal(f"{name} is not on this map, which has {listed(on_map, 16)}. Name that, or change the `map`.")
    chosen = tuple(name for name in on_map if name in names or not names)
    if not is_saving:
        return LayBoards(chosen)
    if len(chosen) > 1:
        raise Refusal(f"Keep one board at a time, as in `board save {chosen[0]}`.")
    return KeepBoard(chosen[0])
