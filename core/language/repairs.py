"""Finding the lines in the grammar that are nearest to one that is not.

The reader says at which token it stopped. Each repair changes the line at or just before that token: it drops, adds,
respells, splits, joins, quotes or moves something. None knows any particular phrase. A repair has a cost, which is
higher the more meaning it could lose. The search keeps the repaired lines that the reader gets further through, and
goes on from the most promising, until its allowance of work is spent. Nothing that it finds is played unasked.
"""

import heapq
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from itertools import count
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.commands import Command
from fizzle.core.commands.table import AddUnits
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.catalogue import VERBS, signpost
from fizzle.core.language.reader import SEPARATORS
from fizzle.core.language.reading import line_tokens, readings_of_tokens, verb_of
from fizzle.core.language.tokens import Kind, Token
from fizzle.core.language.words import (
    GROUND_WORDS,
    LAYER_WORDS,
    MARKS,
    NEAR_IN_MEANING,
    NUMBER_WORDS,
    STATE_WORDS,
    STRENGTH_WORDS,
    type_words,
)
from fizzle.core.model.game import Game
from fizzle.core.wording import listed, spaced

USUAL_EFFORT = 16_000
"""How many tokens a search may read in all. That takes about a third of a second."""
MOST_OVER_THE_BEST = 1.0
"""How much more than the cheapest a repair may cost, and still be worth offering."""

_SMALL_WORDS = (",", ":", "=", "-", "at", "to", "in", "as", "by", "each", "all", "no", "sp", "points", "+", "1")
_COSTS_OF_SMALL_WORDS = {",": 0.5, "as": 1.8, "1": 1.8, "points": 2.4}
_LIKELY_VERBS = dict.fromkeys(("unit", "fire", "caught", "terrain", "set", "move", "launch", "see"), 1) | {"look": 2}
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_NUMBER_AFTER_ITS_WORDS = re.compile(
    r"(?P<words>[a-z][a-z .'-]*?)(?: ?[:=-] ?| ?\(x?| ?[x×] ?| )(?P<number>[1-9][0-9]?)\b\)?", re.IGNORECASE
)
_LONGEST_MOVE = 6
_EFFORT_OF_A_LINE = 10
_COST_OF_A_MEANING = 2.5
_COST_OF_A_TOKEN_UNREAD = 0.6
_COST_OF_A_CROWD = 1
_MOST_BEFORE_A_CROWD = 5
_WORD = re.compile(r"\w+(?:-\w+)*")
_NEW_NAME = re.compile(r'"[^"]*"|\bas \S+')


class Repaired(NamedTuple):
    command: Command
    cost: float
    account: str
    """What was left out or read otherwise, or how words that were in doubt were taken."""
    keeps_its_meaning: bool
    """Whether the repair was slight, and no number, hex, name or type was lost or changed."""


class _Edit(NamedTuple):
    start: int
    end: int
    words: str
    cost: float
    left_out: str = ""
    respelt: str = ""


class _Attempt(NamedTuple):
    text: str
    cost: float = 0
    left_out: tuple[str, ...] = ()
    respelt: tuple[str, ...] = ()

    def edited(self, tokens: list[Token], edit: _Edit) -> "_Attempt":
        before = self.text[: tokens[edit.start - 1].end] if edit.start else ""
        after = self.text[tokens[edit.end].start : tokens[-1].end] if edit.end < len(tokens) else ""
        return _Attempt(
            " ".join(filter(None, (before, edit.words, after))),
            self.cost + edit.cost,
            (*self.left_out, edit.left_out) if edit.left_out else self.left_out,
            (*self.respelt, edit.respelt) if edit.respelt else self.respelt,
        )

    def account(self, meaning: str) -> str:
        left_out = self.left_out and f"without {listed((f'`{words[:30]}`' for words in self.left_out), 6)}"
        return "; ".join(part for part in (left_out, *self.respelt, meaning) if part)


def repairs(game: Game, text: str, stuck: int, effort: int = USUAL_EFFORT) -> list[Repaired]:
    """Return the commands of the lines near one whose reading stopped at token `stuck`, the cheapest first."""
    found: dict[str, Repaired] = {}
    order = count()
    cheapest = {text: 0.0}
    vocabulary = _Vocabulary(game)
    queue = [(0.0, next(order), _Attempt(text), stuck)]
    while queue and effort > 0:
        _, _, attempt, stuck = heapq.heappop(queue)
        tokens = line_tokens(attempt.text)
        edits = _Repairs(game, vocabulary, attempt.text, tokens, min(stuck, len(tokens))).edits()
        for edit in sorted(edits, key=lambda each: each.cost):
            new = attempt.edited(tokens, edit)
            if effort <= 0 or not new.text or cheapest.get(new.text, math.inf) <= new.cost:
                continue
            if _makes_something_up(text, edit, new.text) or "not" in edit.left_out.casefold().split():
                continue
            cheapest[new.text] = new.cost
            new_tokens = line_tokens(new.text)
            effort -= len(new_tokens) + _EFFORT_OF_A_LINE
            try:
                for reading in readings_of_tokens(game, new.text, new_tokens):
                    cost = new.cost + _COST_OF_A_CROWD * _adds_a_crowd(game, reading.command)
                    is_faithful = new.cost < _COST_OF_A_MEANING and vocabulary.says_the_same(text, new.text)
                    repaired = Repaired(reading.command, cost, new.account(reading.meaning), is_faithful)
                    key = repr(reading.command)
                    found[key] = min(found.get(key, repaired), repaired, key=lambda each: each.cost)
            except Malformed as malformed:
                unread = len(new_tokens) - malformed.position
                gain = len(tokens) - stuck - unread
                if gain > 0 or (gain == 0 and edit.respelt) or edit.start < stuck < edit.end:
                    promise = new.cost + unread * _COST_OF_A_TOKEN_UNREAD
                    heapq.heappush(queue, (promise, next(order), new, malformed.position))
            except Refusal:
                continue
    return sorted(found.values(), key=lambda each: each.cost)


def _makes_something_up(typed: str, edit: _Edit, new: str) -> bool:
    """Whether a repair runs two numbers into one, or drops or respells a word that an earlier repair made."""
    changed = edit.left_out or "".join(re.findall("^`(.*?)`", edit.respelt))
    words = [*_WORD.findall(changed), *(number for number in re.findall(r"\d{2,}", new) if number not in edit.words)]
    typed = f"{typed} {spaced(map(_in_digits, _WORD.findall(typed.casefold())))}"
    return any(word not in typed for word in words)


def _adds_a_crowd(game: Game, command: Command) -> bool:
    """Whether a count is so unlikely, for one hex or for a type that comes singly, that it may be some other figure."""
    for force in command.forces if isinstance(command, AddUnits) else ():
        kind = game.rules.types[force.code].kind
        is_scarce = kind in ("post", "building", "ogre")
        if force.number > _MOST_BEFORE_A_CROWD and kind != "infantry" and (force.hexes or is_scarce):
            return True
    return False


class _Vocabulary:
    """The words that mean something in a game."""

    def __init__(self, game: Game) -> None:
        types = type_words(game.rules)
        names = {*game.units, *(side.casefold() for side in game.sides)}
        self._words_of_names = set(_WORD.findall(" ".join(names)))
        self.meaningful = {*names, *NUMBER_WORDS.first_words}
        for phrases in (types, LAYER_WORDS, GROUND_WORDS, STRENGTH_WORDS, STATE_WORDS):
            self.meaningful.update(phrase for phrase in phrases.meanings if " " not in phrase)
        self.meaningful -= {"a", "an"}
        self._known = {*self.meaningful, *types.first_words, *MARKS}
        self._respellings: dict[tuple[str, tuple[str, ...]], list[str]] = {}

    def says_the_same(self, old: str, new: str) -> bool:
        """Whether two lines have the same numbers and names, and the second lacks no word that means something."""
        old, new = old.casefold(), new.casefold()
        before, after = (Counter(map(_in_digits, _WORD.findall(text))) for text in (old, new))
        numbers = [sorted(re.findall(r"\d+", " ".join(words.elements()))) for words in (before, after)]
        names = self._words_of_names.union(_WORD.findall(" ".join(_NEW_NAME.findall(old))))
        loses_a_word = any(word in names or word in self.meaningful for word in before - after)
        return numbers[0] == numbers[1] and not loses_a_word and self._words_of_names.isdisjoint(after - before)

    def respellings(self, word: str, keywords: tuple[str, ...]) -> list[str]:
        """Return the known words, or keywords, that this one may have been meant as. Its digits stay as they are."""
        if (word, keywords) not in self._respellings:
            known = self._known.union(keywords)
            others = [re.sub("('s|s)$", "", word)]
            if word not in known:
                others += sorted((each for each in sorted(known) if len(word) > 2 and each.startswith(word)), key=len)[
                    :2
                ]
                others += (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
                others += get_close_matches(word, known, 2, 0.74)
                others.append(f"/{word[0]}")
            self._respellings[word, keywords] = [
                each for each in others if each in known and each != word and _digits(each) == _digits(word)
            ]
        return self._respellings[word, keywords]


def _in_digits(word: str) -> str:
    return word if word in ("a", "an") else str(NUMBER_WORDS.meanings.get(word, word))


def _digits(word: str) -> str:
    return re.sub(r"\D", "", word)


class _Repairs:
    def __init__(self, game: Game, vocabulary: _Vocabulary, text: str, tokens: list[Token], stuck: int) -> None:
        self._game, self._text, self._tokens, self._stuck = game, text, tokens, stuck
        self._verb = verb_of(text)
        self._first = 1 if self._verb else 0
        """The index of the first token that may be changed."""
        self._near = [index for index in (stuck, stuck - 1, stuck + 1) if self._first <= index < len(tokens)]
        self._vocabulary = vocabulary

    def edits(self) -> Iterator[_Edit]:
        yield from self._throughout()
        yield from self._numbers_first()
        for repair in (self._drop, self._respell, self._add_a_word, self._move, self._split_or_join, self._quote):
            yield from repair()
        yield from self._find_the_verb()
        yield from self._change_the_verb()

    def _span(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start : self._tokens[end - 1].end] if start < end else ""

    def _weight(self, token: Token) -> float:
        if token.kind is Kind.MARK:
            return 0.2
        if token.kind in (Kind.NUMBER, Kind.BOARD_HEX) or token.word in self._vocabulary.meaningful:
            return _COST_OF_A_MEANING
        if NEAR_IN_MEANING.get(token.word, token.word) == "lost":  # Without it, a figure says the opposite.
            return _COST_OF_A_MEANING
        return 1

    def _dropping(self, start: int, end: int, share: float = 1) -> _Edit:
        tokens = self._tokens[start:end]
        has_meaning = any(token.kind is not Kind.MARK for token in tokens)
        left_out = self._span(start, end).strip(" ,;:") if has_meaning else ""
        return _Edit(start, end, "", share * sum(map(self._weight, tokens)), left_out)

    def _drop(self) -> Iterator[_Edit]:
        tokens, stuck = self._tokens, self._stuck
        yield from (self._dropping(index, index + 1) for index in self._near)
        if not self._first <= stuck < len(tokens):
            return
        for start in range(stuck, max(stuck - _LONGEST_MOVE, self._first - 1), -1):
            end = self._end_of_brackets(start)
            if end:
                yield self._dropping(start, end, 0.4)
        breaks = [index for index, token in enumerate(tokens) if token.word in SEPARATORS]
        item_start = max([self._first, *(index for index in breaks if index < stuck)])
        item_end = min([len(tokens), *(index for index in breaks if index > stuck)])
        spans = [(stuck, item_end), (item_start, item_end), (stuck, len(tokens)), (stuck - 1, stuck + 1)]
        for start, end in [*spans, (stuck, stuck + 2), (self._first, stuck + 1)]:
            if self._first <= start < end - 1 < len(tokens):
                yield self._dropping(start, end, 0.8)

    def _end_of_brackets(self, start: int) -> int | None:
        closing = _CLOSING.get(self._tokens[start].word)
        rest = range(self._stuck, len(self._tokens))
        return next((index + 1 for index in rest if self._tokens[index].word == closing), None)

    def _rewritten(self, start: int, new_text: Callable[[Token], str]) -> str:
        pieces = []
        for token in self._tokens[start:]:
            text = new_text(token)
            pieces.append(f" {text} " if text != token.text else ("" if token.is_joined else " ") + text)
        return " ".join("".join(pieces).split())

    def _throughout(self) -> Iterator[_Edit]:
        """Drop every token that is like the one in the way, or for a mark put another in its place each time."""
        for index in self._near[:2]:
            token = self._tokens[index]
            alike = (token.word, _CLOSING.get(token.word))
            if sum(each.word in alike for each in self._tokens[index:]) < 2 or token.kind is Kind.NUMBER:
                continue
            dropped = self._dropping(index, index + 1)
            for other in ("", ",", "+") if token.kind is Kind.MARK else ("",):
                words = self._rewritten(index, lambda each: other if each.word in alike else each.text)  # noqa: B023
                yield dropped._replace(end=len(self._tokens), words=words, cost=dropped.cost + 0.1)

    def _numbers_first(self) -> Iterator[_Edit]:
        body = self._span(self._first, len(self._tokens))
        words = _NUMBER_AFTER_ITS_WORDS.sub(r"\g<number> \g<words>", body)
        if self._verb and words != body:
            yield _Edit(self._first, len(self._tokens), words, 0.8)

    def _respell(self) -> Iterator[_Edit]:
        keywords = tuple(self._verb.words) if self._verb else ()
        for index in self._near:
            token = self._tokens[index]
            if token.kind is Kind.MARK and token.word not in SEPARATORS:
                yield from (_Edit(index, index + 1, mark, 0.3) for mark in (",", "-", "=", "+", ":"))
            if token.kind is not Kind.WORD or len(token.word) > limits.NAME_LENGTH:
                continue
            for word in self._vocabulary.respellings(token.word, keywords):
                is_a_guess = word in MARKS or len(token.word) <= 3  # A short word is near to many others.
                cost = 1.1 if is_a_guess and token.word not in self._vocabulary.meaningful else 0.8
                yield _Edit(index, index + 1, word, cost, respelt=f"`{token.text}` as `{word}`")
            other = NEAR_IN_MEANING.get(token.word) or NUMBER_WORDS.meanings.get(token.word) or f"/{token.word}"
            if other != f"/{token.word}" or other in MARKS:
                yield _Edit(index, index + 1, str(other), 0.5, respelt=f"`{token.text}` as `{other}`")

    def _add_a_word(self) -> Iterator[_Edit]:
        for index in range(max(self._stuck - 1, 1), min(self._stuck + 1, len(self._tokens)) + 1):
            for word in _SMALL_WORDS:
                yield _Edit(index, index, word, _COSTS_OF_SMALL_WORDS.get(word, 1.2))

    def _move(self) -> Iterator[_Edit]:
        stuck, size = self._stuck, len(self._tokens)
        if self._first < stuck < size and (closed := self._end_of_brackets(stuck)):
            yield _Edit(stuck - 1, closed, f"{self._span(stuck, closed)} {self._span(stuck - 1, stuck)}", 0.5)
        swaps = [(stuck - back, stuck, stuck + length) for back in range(1, _LONGEST_MOVE) for length in (1, 2)]
        swaps += [(stuck, stuck + length, stuck + length + on) for on in range(1, 5) for length in (1, 2)]
        swaps += [(stuck - 1 - back, stuck - 1, stuck) for back in (1, 2, 3)]
        swaps.append((stuck - 3, stuck - 2, stuck - 1))
        for start, middle, end in swaps:
            if self._first <= start and end <= size and not self._reorders_dice(start, middle, end):
                words = f"{self._span(middle, end)} {self._span(start, middle)}"
                yield _Edit(start, end, words, 0.8 + 0.05 * (end - start))

    def _reorders_dice(self, start: int, middle: int, end: int) -> bool:
        halves = self._tokens[start:middle], self._tokens[middle:end]
        return not self._verb and all(any(token.kind is Kind.NUMBER for token in half) for half in halves)

    def _split_or_join(self) -> Iterator[_Edit]:
        for index in self._near:
            text = self._tokens[index].text
            if self._tokens[index].kind in (Kind.WORD, Kind.NUMBER) and len(text) <= 20:
                for cut in range(1, len(text)):
                    if text[cut].isdigit() or text[cut - 1].isdigit() or text[cut] in "-./":
                        yield _Edit(
                            index,
                            index + 1,
                            f"{text[:cut]} {text[cut:].lstrip('-')}",
                            0.4 if text[0].isalpha() else 1.5,
                        )
                if text[0] in "xX" and text[1:].isdigit():
                    yield _Edit(index, index + 1, text[1:], 0.2)
            if (
                index > self._first
                and not self._tokens[index].is_joined
                and not (self._tokens[index - 1].text[-1] + text[0]).isdigit()
            ):
                for link in ("", "-"):
                    yield _Edit(index - 1, index + 1, self._tokens[index - 1].text + link + text, 1)

    def _quote(self) -> Iterator[_Edit]:
        for start in (self._stuck - 1, self._stuck):
            for end in range(self._stuck + 1, min(start + 5, len(self._tokens)) + 1):
                tokens = self._tokens[start:end]
                if start >= self._first and all(each.kind in (Kind.WORD, Kind.NUMBER) for each in tokens):
                    is_introduced = self._tokens[start - 1].word in ("as", "side", "by")
                    cost = sum(map(self._weight, tokens)) * (0.7 if is_introduced or tokens[0].text[0].isupper() else 2)
                    if is_introduced and all(each.text[0].isupper() for each in tokens):
                        cost = 0.3 * len(tokens)
                    yield _Edit(start, end, f'"{self._span(start, end)}"', cost)

    def _change_the_verb(self) -> Iterator[_Edit]:
        for index in self._near if self._verb else ():
            token = self._tokens[index]
            if token.word in VERBS and len(token.word) > 2:
                yield _Edit(0, index + 1, f"{token.text} {self._span(1, index)}", _COST_OF_A_MEANING, self._span(0, 1))

    def _find_the_verb(self) -> Iterator[_Edit]:
        if self._verb or not self._tokens:
            return
        word = self._tokens[0].word
        numbers = [
            token.text if token.kind is Kind.NUMBER else NUMBER_WORDS.meanings.get(token.word)
            for token in self._tokens
            if token.word != "a"
        ]
        yield _Edit(0, len(self._tokens), spaced(filter(None, numbers)), 2, respelt="only its numbers")
        yield from (_Edit(0, 0, verb, cost) for verb, cost in _LIKELY_VERBS.items())
        signposted = re.findall(r"`(\w+)", signpost(self._game, word) or "")[:1]
        for verb in (*get_close_matches(word, [each for each in VERBS if len(each) > 2], 2, 0.7), *signposted):
            yield _Edit(0, 1, verb, 0.8, respelt=f"`{self._tokens[0].text}` as `{verb}`")
        for index, token in enumerate(self._tokens[1:12], 1):
            if token.word in VERBS and len(token.word) > 2:
                yield _Edit(0, index + 1, f"{token.text} {self._span(0, index)}", 1)
            may_start_dice = token.kind is not Kind.WORD or token.word in ("result", "total", "roll")
            before = [each for each in self._tokens[:index] if each.word not in SEPARATORS]
            if may_start_dice and before and before[-1].kind is not Kind.NUMBER:  # What goes is a label, and no roll.
                yield self._dropping(0, index, 0.25)
