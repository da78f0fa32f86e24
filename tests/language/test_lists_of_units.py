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


@pytest.mark.parametrize("line", ["m hvy1 and gev1 to 0606 and 0607", "move hvy1 gev1 0606 0607"])
def test_as_many_hexes_as_units_may_be_one_each_or_a_path(line):
    each, path = meanings(Table(*STACK), line)
    assert places(Table(*STACK, each)) == {"hvy1": "0606", "hvy2": "0505", "gev1": "0607"}
    assert places(Table(*STACK, path)) == {"hvy1": "0607", "hvy2": "0505", "gev1": "0607"}
    assert each in Table(*STACK).refuse(line)


def test_units_that_move_together_are_each_told_from_their_own_hex():
    assert Table(*STACK, "move hvy1 gev1 0909").said == "hvy1: 0505 → 0909.\ngev1: 0506 → 0909."


@pytest.mark.parametrize("line", ["remove hvy1 0505", "remove hvy1 hex 0505"])
def test_a_unit_with_its_own_hex_may_mean_the_unit_or_the_stack(line):
    stack, one = meanings(Table(*STACK), line)
    assert list(places(Table(*STACK, stack))) == ["gev1"]
    assert list(places(Table(*STACK, one))) == ["hvy2", "gev1"]
    assert list(places(Table(*STACK, line))) == ["gev1"]


@pytest.mark.parametrize(("line", "left"), [("remove gev1 0506", ["hvy1", "hvy2"]), ("remove gev1 0505", [])])
def test_a_hex_that_can_mean_only_one_thing_is_not_asked_about(line, left):
    table = Table(*STACK)
    rule_on(table.session.record, line, lambda: 1)
    assert list(places(table.play(line))) == left


def test_a_count_that_could_be_shared_among_its_hexes_is_given_its_total():
    assert "8 in all" in Table(*STACK, "unit 4 lt 0909 1010").said
    assert "in all" not in Table(*STACK, "unit 3 inf 0301 0601 0901").said


@pytest.mark.parametrize("line", ["order blue second", "order blue last", "order red blue first", "order after red"])
def test_a_word_of_order_never_becomes_a_side(line):
    assert "`order blue red`" in Table(*STACK).refuse(line)


def test_new_turn_may_mean_the_next_turn():
    assert meanings(Table(*STACK), "new turn") == ['new "turn"', "turn"]


def test_hidden_at_the_end_of_a_list_says_whom_it_covers():
    assert "Only `hvy 2016 hidden`" in Table("unit gev 2015, hvy 2016 hidden").said


def test_a_slash_between_spaces_may_give_a_cover_or_part_a_list():
    assert meanings(Table("l 9", "d 12"), "c 2: hvy / forest") == ["c 2: hvy, forest", "c 2: hvy/f"]
