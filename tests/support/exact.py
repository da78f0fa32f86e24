"""The odds worked out by icepool, as an independent check."""

from fractions import Fraction

import icepool

from support import rulebook

OUTCOMES = ["shot_down", "failure", "second_stage", "reduced", "full"]


def icepool_odds(targets, number=3):
    """`targets` are the 2d6 totals that hit, in the order of the shots."""
    two, three = 2 @ icepool.d6, 3 @ icepool.d6

    def shoot(state, shot):
        hit, number = state
        return state if hit or shot == "miss" else (True, number + 5) if shot == "hit" else (False, number + 1)

    flight = icepool.Die([(False, number)])
    for target in targets:
        shot = two.map(
            lambda roll, target=target: "hit" if roll >= target else "near" if roll == target - 1 else "miss"
        )
        flight = icepool.map(shoot, flight, shot, star=False)

    def go_off(number):
        return three.map(
            lambda roll: "full" if roll > number else two.map(lambda effect: rulebook.outcome(number, 3, effect))
        )

    def end(state):
        hit, number = state
        return icepool.d6.map(lambda face: go_off(number) if face == 6 else "shot_down") if hit else go_off(number)

    ending = flight.map(end, star=False)
    odds = {name: Fraction(ending.quantity(name), ending.denominator()) for name in OUTCOMES}
    return odds | {"premature": odds["shot_down"] / 5}
