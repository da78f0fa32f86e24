"""Finding the rolls in the text of some dice, as a referee types them or a dice roller prints them.

The text is cut into pieces, and each piece is given a letter. The ways to write one roll are patterns of those letters,
so a mark that fits no pattern refuses the line and is never dropped.
"""

import re
from typing import NamedTuple

from fizzle.core.errors import Malformed, Refusal
from fizzle.core.wording import counted

_LABEL = r"\b(?:(?:you\ )?rolled(?:\ an?)?|rolling|rolls?(?=\ ?:)|request|results?|total|sum)\b"
_SIGN = r"(?:=>|->|<-|[=:→←⟵⟶⇒➔])"
_NUMBER = r"[0-9]{1,2}"
# _PIECE and _ROLL are compiled on first use. Compiling them here would slow every start.
_PIECE = rf"""(?ix)
      (?P<D> [(\[][0-9]{{0,2}}d6[)\]] | (?<!\w)[0-9]{{0,2}}d6(?![\w+-]) )       # The dice: 2d6
    | (?P<L> [(\[{{]\ ?{_NUMBER}(?:[,+\ ]+{_NUMBER})+\ ?[)\]}}] )                  # A list: (4, 6)
    | (?P<B> [(\[{{]\ ?{_NUMBER}\ ?[)\]}}] )                                       # One number in brackets: [10]
    | (?P<S> {_NUMBER}(?:\+{_NUMBER})+(?![\w+.]) )                                 # A sum: 4+6
    | (?P<N> {_NUMBER}(?![\w+.]) )                                                 # A bare number: 10
    | (?P<e> (?:,\ ?(?={_LABEL}))? (?:(?:{_LABEL}|{_SIGN})\ ?)+ )                  # What equates: = or Total:
    | (?P<c> (?:(?:[,;]|\band\b)\ ?)+ )                                            # What separates: a comma
    | (?P<stray> \S )"""
_ROLL = r"""(?x)
    (?:De?)?
    (?: (?P<loose> N(?:c?N)+ ) (?:eN|e?B)            # 4, 6 = 10
      | (?P<first> N ) (?:e?[LB]|eS) (?!e[NB])       # 10 (4, 6)
      | [LSBN] e [NB]                                # (4, 6) = 10
      | [LS] B                                       # 4+6 (10)
      | (?: L | (?<=[De])[SB] ) (?P<bare> N )        # [4, 6] 10
      | [LSBN] )
    (?: e?D (?=$|c|Ne?[LB]) )?                       # 10 ⟵ [4, 6] 2d6
    """
_CHAT_OPENING = re.compile(r"^(?:@[^:=]+? (?=rolled)|@\S+ ?)?(?:(?:🎲|:game_die:) ?(?:\S+ (?=Request:))?)?")
_EMPHASIS = re.compile(r"(?<![0-9])(\*\*?|`|__)([^*`_]+)\1(?!(?<=[0-9].)[0-9]|(?<=[0-9]..)[0-9])")
_OPENS_A_ROLL = re.compile(rf"(?:{_LABEL}[ :]*)*(?:[(\[{{] ?)?(?:[0-9]|d6 ?[(\[:=])", re.IGNORECASE)


class Written(NamedTuple):
    """One roll, as it was written."""

    text: str
    shape: str
    """The letters of its pieces, such as `N` for a bare number."""
    numbers: tuple[int, ...]
    """Its faces, or else its total alone."""
    dice: int | None = None
    """How many dice the text says were thrown, as `2d6` does."""
    gap: str = ""
    """The marks and spaces between it and the roll before."""
    wrong_total: int | None = None
    """A bare number after its faces that is not their total, and so might be another roll."""

    @property
    def total(self) -> int:
        return sum(self.numbers)


def opens_like_a_roller(text: str) -> bool:
    """Whether the text starts as a dice roller's output does, with a label, a bracket or bold marks."""
    return bool(_OPENS_A_ROLL.match(_without_decoration(text)))


def written_rolls(text: str) -> list[Written]:
    """Return the rolls in the text. Refuse it if a mark belongs to none, or a roll contradicts itself."""
    text = _without_decoration(text)
    pieces = list(re.finditer(_PIECE, text))
    for piece in pieces:
        if piece["stray"]:
            raise _not_a_roll(text, piece)
    shape = "".join(str(piece.lastgroup) for piece in pieces)
    roll_pattern = re.compile(_ROLL)
    rolls: list[Written] = []
    index = end = 0
    while index < len(pieces):
        if shape[index] == "c" or _is_a_heading(pieces[index], shape[index + 1 : index + 2]):
            index += 1
            continue
        match = roll_pattern.match(shape, index)
        if match and match["loose"] and _numbers(pieces[match.end("loose") - 1]) == _numbers(pieces[match.end() - 1]):
            # In `3 4 (4)`, the last number is a lone die's face and cannot be the total of both.
            match = roll_pattern.match(shape, index, match.start("loose") + 1)
        if not match:
            raise _not_a_roll(text, pieces[index])
        own = pieces[index : match.end()]
        roll = _roll_of(own, match)
        if roll.wrong_total is not None and re.match("e?[LB]", shape[match.end() :]):
            own.pop()  # The number is the total of the faces that follow it.
            roll = roll._replace(wrong_total=None)
        rolls.append(roll._replace(gap=text[end : own[0].start()]))
        index, end = index + len(own), own[-1].end()
    return rolls


def does_not_add_up(words: str, total: int) -> str:
    return f"`{words[:60]}` does not add up: its faces make {total}. Type the total as it was rolled."


def _without_decoration(text: str) -> str:
    """Remove what a chat adds to a roll, such as bold marks, and close up the spaces round each `+`."""
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", _CHAT_OPENING.sub("", text)))
    text = re.sub(r" ?\+ ?", "+", " ".join(text.split()))
    return re.sub(r"(?<=[(\[+][0-9])[)\]]\+[(\[](?=[0-9][)\]])", "+", text).rstrip(". ")


def _is_a_heading(piece: re.Match[str], next_shape: str) -> bool:
    """Whether the piece is a label that opens a roll, as `Result:` does."""
    if not (next_shape and re.search(_LABEL, piece[0], re.IGNORECASE | re.VERBOSE)):
        return False
    return piece.start() == 0 or next_shape in "DL"


def _numbers(piece: re.Match[str]) -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]+", piece[0])))


def _roll_of(pieces: list[re.Match[str]], match: re.Match[str]) -> Written:
    """Make one roll of its pieces, and refuse a total that is not the sum of its faces.

    A bare number that is not their sum may be a second roll, so it is kept as `wrong_total`.
    """
    words = pieces[0].string[pieces[0].start() : pieces[-1].end()]
    values = [_numbers(piece) for piece in pieces if str(piece.lastgroup) in "LSBN"]
    total = None
    if match["first"]:
        (total,) = values.pop(0)
    elif len(values) > 1:
        (total,) = values.pop()
    numbers = tuple(number for value in values for number in value)
    roll = Written(words, match[0], numbers, _dice_named(pieces, words, len(numbers)))
    if total in (None, roll.total):
        return roll
    if match["bare"]:
        return roll._replace(wrong_total=total)
    raise Refusal(does_not_add_up(words, roll.total))


def _dice_named(pieces: list[re.Match[str]], words: str, shown: int) -> int | None:
    """Return how many dice a roll says were thrown, such as the 2 of `2d6`, or None if it does not say.

    Refuse it if that disagrees with the `shown` faces that it lists. `words` is its text, for the message.
    """
    # The last number of `2d6` is its 6. A bare `d6` stands for as many dice as are shown.
    named = {(*_numbers(piece)[:-1], shown)[0] for piece in pieces if piece["D"]}
    if len(named) > 1 or (shown > 1 and named - {shown}):
        raise Refusal(f"`{words[:60]}` shows {counted(shown, 'face')}. Type the total as it was rolled.")
    return min(named, default=None)


def _not_a_roll(text: str, piece: re.Match[str]) -> Malformed:
    """Return the error for the word in which a piece that belongs to no roll stands."""
    word = next(each[0] for each in re.finditer(r"[^\s,;]+|[,;]", text) if each.end() > piece.start())
    return Malformed(f"`{word[:40]}` is not a roll: {_why_not_a_roll(word)}.")


def _why_not_a_roll(word: str) -> str:
    if re.fullmatch(r"[0-9]+", word):
        return "no dice show that much. Put spaces between totals, as in `10 11`"
    if re.fullmatch(r"[0-9]*d6", word, re.IGNORECASE):
        return "it names dice, and not what they showed. Type their total, or `roll` to let the app throw them"
    if re.match(r"[0-9]*d[0-9]", word, re.IGNORECASE):
        return "the dice are six-sided, and Fizzle applies any modifier. Type their plain total, as in `10`"
    if word[0] in "-−–":
        return "dice are never negative. Type the total as rolled, and Fizzle applies the modifier"
    if "." in word:
        return "dice show whole numbers. Put a space between two totals, as in `10 5`"
    if "+" in word:
        return "`+` goes between the faces of one roll, as in `4+6`"
    return "a line of dice holds only totals, as in `10 11 9`. Shots start with `fire`, and damage with `c`"
