"""Lines that list units and hexes together, where a hex could belong to one unit or to all."""

import pytest

from fizzle.core.playing import Ambiguous
from fizzle.core.referee import rule_on
from support.play import Table

STACK = ["map gev", "side red", "unit 2 hvy 0505", "unit gev 0506", "side blue"]


def meanings(table, line):
    with pytest.raises(Ambiguous) as ambiguous:
        rule_on(table.session.record, line, lambda: 1)
    return [choice.line for choice in ambiguous.value.choices]


def places(table):
    return {unit["name"]: unit["hex"] for unit in table.json["units"]}


def test_units_that_move_together_are_each_told_from_their_own_hex():
    assert Table(*STACK, "move hvy1 gev1 0909").said == "hvy1: 0505 → 0909.\ngev1: 0506 → 0909."


def test_a_unit_with_its_own_hex_may_mean_the_unit_or_the_stack():
    stack, one = meanings(Table(*STACK), "remove hvy1 0505")
    assert list(places(Table(*STACK, stack))) == ["gev1"]
    assert list(places(Table(*STACK, one))) == ["hvy2", "gev1"]


@pytest.mark.parametrize(("line", "left"), [("remove gev1 0506", ["hvy1", "hvy2"]), ("remove gev1 0505", [])])
def test_a_hex_that_can_mean_only_one_thing_is_not_asked_about(line, left):
    table = Table(*STACK)
    rule_on(table.session.record, line, lambda: 1)
    assert list(places(table.play(line))) == left


@pytest.mark.parametrize("line", ["order blue second", "order blue last", "order red blue first", "order after red"])
def test_a_word_of_order_never_becomes_a_side(line):
    assert "`order blue red`" in Table(*STACK).refuse(line)


def test_new_turn_may_mean_the_next_turn():
    assert meanings(Table(*STACK), "new turn") == ['new "turn"', "turn"]
