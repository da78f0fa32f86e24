"""Whose turn it is: the order of play, and beginning a turn."""

from collections.abc import Sequence

from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import RotaSet, TurnBegun
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import find_side, known_side
from fizzle.core.model.rota import Rota, SidesTurn, from_the_start
from fizzle.core.rules.board.recovery import recover, remind_of_disabled
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.pending import not_now, pending
from fizzle.core.wording import listed, quoted

LAST_ROUND = 999


def rota_of(game: Game) -> Rota:
    """Return the order of play in force. Until one is known, it is the order in which the sides were declared.

    Refuse if the game has no sides.
    """
    if game.rotas:
        return game.rotas[-1]
    if not game.sides:
        raise Refusal("The game has no sides yet. Name them in their order of play, as in `order red blue`.")
    return from_the_start(game.sides)


def next_turn(draft: Draft) -> None:
    _begin(draft, draft.game.turn + 1)


def next_turn_of(draft: Draft, name: str) -> None:
    game = draft.game
    rota = rota_of(game)
    side = find_side(game, name)
    present = rota.at(game.turn)
    turn = rota.number_of(SidesTurn(present.round, side))
    if turn <= game.turn:
        turn += len(rota.order)
    _adopt(draft, rota)
    _begin(draft, turn)
    if side == present.side and not game.rotas:
        line = f"turn {present.round} {quoted(side)}"
        draft.say(f"It was {side}'s turn already. If you meant that one, `undo` and type `{line}`.", "hint")


def go_to_turn(draft: Draft, round_: int, name: str) -> None:
    """Skip ahead to the named side's turn in game turn `round_`, or refuse if that is past.

    If it is the present turn, none is begun, but the order of play becomes known and any units that are due recover.
    """
    game = draft.game
    rota = rota_of(game)
    side = find_side(game, name)
    if not 1 <= round_ <= LAST_ROUND:
        raise Refusal(f"Game turns run from 1 to {LAST_ROUND}, as in `turn 4 {quoted(side)}`.")
    turn = rota.number_of(SidesTurn(round_, side))
    if turn < game.turn:
        raise _cannot_go_back(game, rota)
    _adopt(draft, rota)
    if turn > game.turn:
        _begin(draft, turn)
    else:
        draft.say(f"It is {draft.game.turn_name()}.", "notable")
        recover(draft)


def _cannot_go_back(game: Game, rota: Rota) -> Refusal:
    present = rota.at(game.turn)
    text = f"It is already turn {present.round}, {present.side}, and a game cannot go back. `undo` takes back a `turn`."
    if not game.rotas:
        text += f" Fizzle assumes that {rota.order[0]} plays first. If not, say who does with `order`."
    return Refusal(text)


def set_order(draft: Draft, names: Sequence[str]) -> None:
    """Set the order of play. Sides that are left out follow the named ones, and new sides are declared.

    Once a later turn than the first is known to be a side's, it stays that side's, and the order holds from then on.
    """
    game = draft.game
    order = _whole_order(game, names)
    rota = from_the_start(order)
    if game.whose_turn and game.turn > 1:
        rota = Rota(order, game.turn, *game.whose_turn)
    draft.add(RotaSet(rota))
    draft.say(f"The order of play is {', then '.join(order)}. It is {draft.game.turn_name()}.", "notable")
    new = [side for side in order if side not in game.sides]
    if new and game.sides:
        draft.warn(f"New to the game: {listed(new)}.")
    recover(draft)


def _whole_order(game: Game, names: Sequence[str]) -> tuple[str, ...]:
    """Return every side, with the named ones first.

    A new name is refused if a declared side is left out, since it is more likely to be a slip for that side.
    """
    named: dict[str, str] = {}
    for name in names:
        if name.casefold() in named:
            raise Refusal(f"`{name}` is named twice. Each side has one turn in a game turn, so name it once.")
        named[name.casefold()] = known_side(game, name) or name
    left_out = [side for side in game.sides if side.casefold() not in named]
    if left_out:
        for name in names:
            find_side(game, name)
    return (*named.values(), *left_out)


def _adopt(draft: Draft, rota: Rota) -> None:
    """Record `rota` as the order of play, unless the game has one already. Warn if it has only one side."""
    if draft.game.rotas:
        return
    draft.add(RotaSet(rota))
    if len(rota.order) == 1:
        draft.warn(f"{rota.side} is the only side, so every turn counts as its own. `order` names the others.")


def _begin(draft: Draft, turn: int) -> None:
    """Begin a later player's turn, and say what that changes. Refuse if anything is unsettled."""
    game = draft.game
    if pending(game):
        raise not_now(game, "The turn cannot end yet")
    draft.add(TurnBegun(turn))
    text = f"{draft.game.turn_title()}."
    if game.blasts:
        text += " Fratricide is cleared."
    draft.say(text, "notable")
    recover(draft)
    remind_of_disabled(draft)
    _remind_of_lasers(draft, game)


def _remind_of_lasers(draft: Draft, before: Game) -> None:
    game = draft.game
    now = [name for name in game.lasers_resting if game.is_turn_of(name)]
    later = [name for name in game.lasers_resting if name in before.lasers_fired and name not in now]
    if now:
        draft.say(f"May not fire at units in this turn, after shooting at a missile (12.06): {listed(now)}.", "chore")
    if later:
        draft.say(f"May not fire at units in its own next turn (12.06): {listed(later)}.", "chore")
