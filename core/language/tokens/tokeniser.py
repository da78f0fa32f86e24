"""Cutting a clean line into tokens. This is the one place where digits are recognised as a hex."""

import re
from collections.abc import Iterator

from fizzle.core.language.tokens.board_names import on_their_boards
from fizzle.core.language.tokens.token import Kind, Token
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import numbered_hex

_PIECE = re.compile(r'''"(?P<double>[^"]*)"|'(?P<single>[^']*)'(?![^\s,;])|[,;=]|[0-9]+(?=#)|[^\s,;="]+|"''')
_HEX = r"(?:[gs][1-9][-–])?[0-9]{3,4}"
_HEXES = re.compile(rf"\(?{_HEX}(?:(?:->|[-–/→]){_HEX})*\)?\.*", re.IGNORECASE)
_HEX_OR_MARK = re.compile(r"\(?(?:(?P<board>[gs][1-9])[-–])?(?P<digits>[0-9]{3,4})\)?\.*|->|[-–/→]", re.IGNORECASE)
_WITH_SUFFIX = re.compile(r"(.+)(/[a-z][-a-z]*)\.*", re.IGNORECASE)
_PLUS = re.compile(r"\+(?=[0-9]*(?!d[0-9])[a-z])|(?<=[a-z])\+$", re.IGNORECASE)
"""A plus that joins words, as in `f+2gev`. One that adds numbers, as in `2d6+1`, stays in its token."""
_BEFORE_A_NEW_NAME = ("as", "by", "side")
_MARKS = {
    **dict.fromkeys(("->", "→", "-", "–"), (Kind.LINK, "to")),
    "/": (Kind.SEPARATOR, ","),
    "&": (Kind.SEPARATOR, "and"),
}
_KINDS = {**dict.fromkeys((",", ";", "and"), Kind.SEPARATOR), **dict.fromkeys(':="', Kind.MARK)}
_KINDS_BY_DIGITS = {1: Kind.SMALL_NUMBER, 2: Kind.SMALL_NUMBER, 3: Kind.NUMBER_OR_HEX, 4: Kind.HEX}


def tokens_of(line: str, game: Game) -> list[Token]:
    """Cut a clean line into tokens. The game says which words are names, whose punctuation is part of them."""
    tokens: list[Token] = []
    group = 0
    for piece in _PIECE.finditer(line):
        if line[piece.start() - 1 : piece.start()] == " ":
            group += 1
        quoted = piece["double"] if piece["double"] is not None else piece["single"]
        word = piece[0].casefold()
        if quoted is not None:
            found = [Token(Kind.QUOTED, quoted.strip(), "", *piece.span())]
        elif word.isalnum() or _is_a_name(word, game) or (tokens and tokens[-1].word in _BEFORE_A_NEW_NAME):
            found = [plain_token(piece[0], *piece.span())]
        else:
            found = list(_split_at_punctuation(piece[0], piece.start(), game))
        tokens += (token._replace(group=group) for token in found)
    if game.board and game.board.layout:
        return on_their_boards(_with_boards_joined_on(tokens, game, game.board), game.board)
    return tokens


def _with_boards_joined_on(tokens: list[Token], game: Game, board: Board) -> list[Token]:
    """Make one token of `S1 0712`, as if it had its dash, unless S1 is the name of something else."""
    joined: list[Token] = []
    for token in tokens:
        if token.kind is Kind.HEX and not token.names_board and joined and board.green_board(joined[-1].word):
            name = joined[-1]
            is_a_new_name = len(joined) > 1 and joined[-2].word in _BEFORE_A_NEW_NAME
            if not (is_a_new_name or _is_a_name(name.word, game)):
                joined[-1] = token._replace(start=name.start, board=name.word.upper(), names_board=True)
                continue
        joined.append(token)
    return joined


def plain_token(text: str, start: int, end: int) -> Token:
    """Make one token of the text, whatever punctuation is in it."""
    word = text.casefold()
    if word.isascii() and word.isdigit():
        kind = _KINDS_BY_DIGITS.get(len(word), Kind.LONG_NUMBER)
        token = Token(kind, text, word, start, end)
        if kind in (Kind.NUMBER_OR_HEX, Kind.HEX):
            column, row = divmod(int(word), 100)
            if column and row:
                return token._replace(hex=numbered_hex(column, row))
        return token
    if word.startswith("#"):
        return Token(Kind.NUMBER_SIGN, text, word, start, end)
    return Token(_KINDS.get(word, Kind.WORD), text, word, start, end)


def _is_a_name(word: str, game: Game) -> bool:
    others = (*game.sides, *(game.missiles[index].name for index in game.unsettled))
    return word in game.units or word in map(str.casefold, others)


def _names_a_type(word: str, game: Game) -> bool:
    """Whether the word is in the name of a house type, such as `GEV+`, with or without a count before it."""
    word = word.casefold().lstrip("0123456789")
    return any(word in each.name.casefold().split() for each in game.rules.types.values())


def _split_at_punctuation(text: str, start: int, game: Game) -> Iterator[Token]:
    """Cut a word such as `2:hvy/f` or `0101-0105` at the marks that mean something."""
    for part in re.finditer(r":|[^:]+", text):
        at, bare = start + part.start(), part[0].rstrip(".")
        with_suffix = _WITH_SUFFIX.fullmatch(part[0])
        if _is_a_run_of_hexes(part[0], game):
            for each in _HEX_OR_MARK.finditer(part[0]):
                token = _token(each["digits"] or each[0], each[0], at + each.start())
                if each["board"]:
                    token = token._replace(kind=Kind.HEX, board=each["board"].upper(), names_board=True)
                yield token
        elif _PLUS.search(part[0]) and not _is_a_name(bare.casefold(), game) and not _names_a_type(bare, game):
            yield from _split_at_pluses(part[0], at, game)
        elif with_suffix and not _is_a_name(bare.casefold(), game):
            slash = at + with_suffix.start(2)
            yield from _split_off_suffixes(with_suffix[1], at, game)
            yield _token(with_suffix[2], part[0][with_suffix.start(2) :], slash)._replace(kind=Kind.SUFFIX)
        elif bare:
            yield _token(bare, part[0], at)


def _split_at_pluses(text: str, start: int, game: Game) -> Iterator[Token]:
    for piece in re.finditer(r"\+|[^+]+", text):
        if piece[0] == "+":
            yield plain_token("+", start + piece.start(), start + piece.end())
        else:
            yield from _split_at_punctuation(piece[0], start + piece.start(), game)


def _split_off_suffixes(text: str, start: int, game: Game) -> list[Token]:
    """Cut a word such as `hvy/f/d` into its stem and each suffix."""
    suffixes: list[Token] = []
    while (found := _WITH_SUFFIX.fullmatch(text)) and not _is_a_name(text.casefold(), game):
        text = found[1]
        suffix = plain_token(found[2], start + found.start(2), start + found.end())
        suffixes.insert(0, suffix._replace(kind=Kind.SUFFIX))
    return [plain_token(text, start, start + len(text)), *suffixes]


def _is_a_run_of_hexes(text: str, game: Game) -> bool:
    if not _HEXES.fullmatch(text):
        return False
    if game.board and game.board.layout:
        return True
    # Anywhere else, a word such as `S1-0712` may be a name.
    named = [each for each in _HEX_OR_MARK.finditer(text) if each["board"]]
    is_on_g1 = game.board is not None and game.board.name == "gev"
    return all(is_on_g1 and each["board"].upper() == "G1" and len(each["digits"]) == 4 for each in named)


def _token(text: str, as_typed: str, start: int) -> Token:
    """Make a token of `text`, which stands in the line at `start` as `as_typed`, with its brackets or full stop."""
    token = plain_token(text, start, start + len(as_typed))._replace(has_full_stop=as_typed.endswith("."))
    if text in _MARKS:
        kind, word = _MARKS[text]
        return token._replace(kind=kind, word=word)
    return token
