"""Working out which hex a number means on green boards, where it depends on the board that the line named last."""

import re

from fizzle.core.language.tokens.token import Kind, Token
from fizzle.core.model.geometry.board import Board
from fizzle.core.wording import listed

_HEX_WITH_BOARD = re.compile(r"([gs][1-9])[-–]([0-9]{3,4})", re.IGNORECASE)


def on_their_boards(tokens: list[Token], board: Board) -> list[Token]:
    """Return the tokens, with each hex number resolved against the green board that the line named last.

    A number's `hex` becomes None if that board has no such hex, or if the map has several and none has been named.
    """
    last_named = ""
    if not board.is_joined:
        last_named = board.layout[0].name
    placed = []
    for token in tokens:
        if token.names_board:
            last_named = token.board
        if token.kind in (Kind.HEX, Kind.NUMBER_OR_HEX):
            green = board.green_board(last_named)
            hex_ = None
            if green and token.hex:
                hex_ = board.printed_hex(green, token.hex.column, token.hex.row)
            placed.append(token._replace(board=last_named, hex=hex_))
        else:
            placed.append(token)
    return placed


def looks_like_a_hex_with_its_board(text: str) -> bool:
    return bool(_HEX_WITH_BOARD.fullmatch(text))


def why_no_such_hex(token: Token, board: Board | None) -> str | None:
    """Explain why a token that looks like a hex names none, if the boards are the reason."""
    with_board = _HEX_WITH_BOARD.fullmatch(token.text)
    if with_board and board:
        return f"{with_board[1].upper()} is not on this map, which is {board.name}. Give the hex as {with_board[2]}."
    if with_board:
        return f"{token.text} needs a map with that board. Set one first, as in `map G1 S1`."
    if not (board and board.layout and token.kind in (Kind.HEX, Kind.NUMBER_OR_HEX)):
        return None
    number = token.word.zfill(4)
    if board.is_joined and not token.board:
        names = [f"{green.name}-{number}" for green in board.layout]
        return f"Say which board {number} is on: {listed(names, most=4)}."
    if token.board and not board.green_board(token.board):
        return f"{token.board} is not on this map, which is {board.name}."
    if board.is_joined:
        number = f"{token.board}-{number}"
    return f"{number} is off its board, which runs from 0101 to 2323. The even columns end at row 22."
