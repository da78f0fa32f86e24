"""What a prompt says that a total will do is what the ruling then does."""

import re

from hypothesis import given, settings

from fizzle.core.referee import rule_on
from fizzle.core.views.prompt import prompt
from support.games import random_game, randoms
from support.play import Table

RANGE = re.compile(r"(?:: |, )(?:each )?(\d+)(?:–(\d+)|(\+)|( or less))?:? ([^.]+?)(?=\.|, \d)")
# The prompt looks ahead and the record looks back, so a few of their words differ.
RULED = {
    "hits": "hit",
    "detonates it here": "detonates early",
    "shoots it down": "shot down",
    "costs a squad": "a squad dies",
    "fizzles": "fizzle",
    "a fizzle is certain": "fizzle",
}
OTHERWISE = {"intercept": "miss", "fizzle": "full blast", "damage": "no effect"}


def promised(text, kind, total):
    text = re.sub(r" \(.*?\)| SP\b|odds \d-\d, |already disabled: ", "", text)
    # "disabled on 2–3" is read as "2–3 disabled".
    text = re.sub(r"(?<=[:,] )([a-z][a-z, ]*) on ([0-9–]+)", r"\2 \1", text)
    for low, high, or_more, or_less, result in RANGE.findall(text):
        if (0 if or_less else int(low)) <= total <= (99 if or_more else int(high or low)):
            return RULED.get(result, re.sub(r"costs (\d+)", r"\1 lost", result))
    return "fizzle" if "a fizzle is certain" in text else OTHERWISE[kind]


def check_the_prompt(table):
    if not (table.pending and table.pending["dice"]):
        return
    text, dice = prompt(table.session.game).text, int(table.pending["dice"][0])
    for total in range(dice, 6 * dice + 1):
        roll = rule_on(table.session.record, str(total), None).entry.steps[0].rolls[0]
        promise = promised(text, table.pending["kind"], total)
        # The last weapon or block of treads takes the whole unit with it.
        result = roll.result.removeprefix("disabled again, so ")
        assert promise == result or (promise.endswith(" lost") and result == "destroyed"), (text, total)


@settings(max_examples=30)
@given(randoms)
def test_the_ranges_in_every_prompt_agree_with_the_ruling_for_every_total(random):
    random_game(random, after_each=check_the_prompt)


def test_the_2d6_prompt_allows_for_each_modifier():
    for raised in range(0, 45, 5):
        check_the_prompt(Table("launch 9", f"adjust +{raised} dent", "d", "3"))
