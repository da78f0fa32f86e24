"""The score in words, for the `score` line and the reports."""

from fizzle.core.model.game import Game
from fizzle.core.rules.score import Score, left_to_the_table, sides_in_play, wrecks, wrecks_without_points
from fizzle.core.wording import counted, listed, quoted

ONLY_DETONATIONS = "The score counts only what detonations did, and nothing that was entered by hand."


def standings(game: Game, score: Score) -> list[str]:
    sides = sides_in_play(game)
    sentences = []
    for side in sides:
        sentence = f"{side} has lost {counted(score.lost[side], 'point')}"
        if score.own[side]:
            sentence += f" ({score.own[side]} to its own detonations)"
        if score.towns[side]:
            sentence += f", and has gained {score.towns[side]} for towns"
        sentences.append(f"{sentence}.")
    if not sides:
        sentences.append(f"Units have lost {counted(score.lost[None], 'point')}.")
    elif score.lost[None]:
        sentences.append(f"Units with no side have lost {counted(score.lost[None], 'point')}.")
    if score.towns[None]:
        sentences.append(f"Launches with no side have gained {counted(score.towns[None], 'point')} for towns.")
    return sentences


def doubts(game: Game) -> list[str]:
    sentences = []
    if game.attacks and game.detonation:
        sentences.append(f"Some of {game.detonation.missile}'s damage is not yet rolled.")
    partial = left_to_the_table(game)
    if partial:
        sentences.append(f"Damage from {listed(partial)} was left to the table. Only what Fizzle ruled is counted.")
    put_back = [unit.name for unit in wrecks(game) if unit.alive]
    if put_back:
        sentences.append(f"Counted as destroyed, though put back by hand: {listed(put_back)}.")
    return sentences


def advice(game: Game) -> list[str]:
    names = [unit.name for unit in wrecks_without_points(game)]
    if not names:
        return []
    example = f"set {quoted(names[0])} points 30"
    return [f"Destroyed, but worth nothing yet: {listed(names)}. Give points with a line like `{example}`."]
