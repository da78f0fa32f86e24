"""Reading what is typed while a check is open."""

import re
from contextlib import suppress
from typing import NamedTuple

from fizzle.core.checks.check import TAG_LETTERS, Answers, Check, after_lines
from fizzle.core.checks.turn_choice import likeliest_turn
from fizzle.core.errors import Refusal
from fizzle.core.language.reader import reader_of
from fizzle.core.language.reading import verb_of
from fizzle.core.language.tokens import clean
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import UNIT_STATES, Unit
from fizzle.core.rules.pending import pending
from fizzle.core.rules.turns import LAST_ROUND, rota_of
from fizzle.core.wording import quoted, spaced

_CORRECTIONS = ("move", "set", "ready", "confirm", "remove", "unit", "terrain")
_STATES = {"x": "destroyed", "d": "disabled", "r": "ready", "recovered": "ready"} | {each: each for each in UNIT_STATES}
_TAG_AND_CHANGE = re.compile(rf"([{TAG_LETTERS}]+)((?:[gs][1-9]-)?[0-9]{{3,4}}|[xdr])")
_BARE_TURN = re.compile(r"turn ?([0-9]{1,4})")


class Reply(NamedTuple):
    """What a line typed during a check means: a correction to the roster, a change of turn, or a unit to select."""

    unit: Unit | None = None
    correction: str = ""
    """A line that puts the roster right."""
    turn: Answers | None = None


def read_reply(check: Check, typed: str) -> Reply | None:
    """Read text typed during a check as a correction, a change of turn or a unit to select, without applying it.

    Return None for anything else, such as dice. A hex alone moves a unit only once one is selected, so dice that were
    typed ahead move nothing.
    """
    text = clean(typed)
    if not text:
        return None
    words = [word for word in text.casefold().split() if word not in ("to", ">", "->")]
    about_units = _about_units(check, words)
    if about_units:
        return about_units
    command = verb_of(text)
    if _BARE_TURN.fullmatch(text.casefold()) or (command and command.name in ("turn", "order")):
        return Reply(turn=_with_turn(check, text))
    if command and command.name in _CORRECTIONS:
        return Reply(correction=text)
    return None


def take_reply(check: Check, typed: str) -> bool:
    """Apply typed text to the check as a correction, a change of turn or a selection. Return False if it is none."""
    reply = read_reply(check, typed)
    if reply is None:
        return False
    if reply.turn:
        check.change_turn(reply.turn)
    elif reply.correction:
        check.correct(reply.correction)
    elif reply.unit:
        check.pick(reply.unit.key)
    return True


def _correction(units: list[Unit], change: Hex | str) -> str:
    """Return the line that moves these units to a hex, or gives them a state."""
    if isinstance(change, Hex):
        return "move " + spaced(f"{quoted(unit.name)} {change}" for unit in units)
    return f"set {spaced(quoted(unit.name) for unit in units)} {change}"


def _about_units(check: Check, words: list[str]) -> Reply | None:
    """Read words that select a unit, or give units a new hex or state, as `a 0712` does. Return None for other words.

    A hex or state alone applies to the selected unit.
    """
    if not words:
        return None
    game, whole = check.game, " ".join(words)
    change = _change(game, whole)
    if change and check.picked in game.units and whole not in game.units:
        picked = game.units[check.picked]
        return Reply(picked, _correction([picked], change))
    units = _units(check, whole)
    if units:
        return Reply(units[0])
    joined = _TAG_AND_CHANGE.fullmatch(whole)
    if joined:
        words = list(joined.groups())
    units, change = _units(check, " ".join(words[:-1])), _change(game, words[-1])
    if units and change:
        return Reply(units[0], _correction(units, change))
    if units and len(words) == 2 and re.fullmatch(r"(\w\w-)?[0-9]{4}", words[1]):
        reader_of(words[1], game).hex()  # Its refusal says what is wrong with the hex.
    if units and words[0].isalpha() and words[0] not in game.units:
        raise Refusal(f"After `{words[0]}`, give the unit's hex, or x destroyed, d disabled, r recovered.")
    return None


def _units(check: Check, text: str) -> list[Unit]:
    """Return the unit with this name or tag, or the units in this hex."""
    game = check.game
    named = game.units.get(text.strip('"'))
    if named:
        return [named]
    hex_ = _hex(game, text)
    if hex_:
        return game.units_in(hex_)
    return [item.now for item in check.items if item.tag == text]


def _change(game: Game, text: str) -> Hex | str | None:
    return _STATES.get(text) or _hex(game, text)


def _hex(game: Game, text: str) -> Hex | None:
    with suppress(Refusal):
        reader = reader_of(text, game)
        if reader.at_hex():
            hex_ = reader.hex()
            if reader.done:
                return hex_
    return None


def _with_turn(check: Check, text: str) -> Answers:
    """Return the check's answers with the turn, or the order of play, that a `turn` or `order` line gives."""
    answers = check.answers
    if answers.turn is None and pending(check.start):
        raise Refusal("The turn cannot change while a missile is unsettled.")
    turn = answers.turn or likeliest_turn(check.start, check.occasion.side)
    if text.casefold().startswith("order"):
        ordered = after_lines(check.start, [text])
        return answers._replace(order=(text,), turn=likeliest_turn(ordered, turn.side))
    if text.casefold() == "turn":
        return answers._replace(turn=turn.later())
    bare = _BARE_TURN.fullmatch(text.casefold())
    if bare and not turn.has_sides:
        if not turn.game.turn <= int(bare[1]) <= LAST_ROUND:
            raise Refusal(f"Give a turn from {turn.game.turn} to {LAST_ROUND}. A game cannot go back.")
        return answers._replace(turn=turn._replace(turn=int(bare[1])))
    if bare:
        text = f"turn {bare[1]} {quoted(rota_of(turn.game).at(turn.turn).side)}"
    return answers._replace(turn=turn._replace(turn=after_lines(turn.game, [text]).turn))
