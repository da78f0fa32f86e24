"""Whatever is typed, the answer is a ruling or a clean refusal, and the game can go on."""

from contextlib import suppress
from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from fizzle.core.errors import Refusal
from fizzle.core.language.catalogue import VERBS
from fizzle.core.language.completion import complete, ways_to_finish
from fizzle.core.language.house_rules import flattened, read_changes
from fizzle.core.language.tokens import clean
from fizzle.core.language.words import RESERVED
from fizzle.core.model.record import Record
from fizzle.core.model.standard import STANDARD
from fizzle.core.playing import Unclear, play
from fizzle.core.previews import preview
from fizzle.core.referee import rule_on
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.core.rules.rules_file import changed_by
from fizzle.core.views.prompt import prompt
from fizzle.core.views.units.roster import interceptors, needs, standing
from support.games import SETUP, WORDS, add_house_rules, play_out, random_game, randoms
from support.play import Table

STATES = [
    Table(*SETUP, *lines).session.record
    for lines in ([], ["l mcrl1 to 0604"], ["l 9", "d at 0604", "12"], ["nuke", "d"])
]
words = st.sampled_from(
    sorted({*RESERVED, *(word for each in WORDS.values() for word in each), *'=,;"+-#{}x'})
) | st.text(max_size=4)
lines = st.text() | st.builds(
    lambda first, rest: " ".join([first, *rest]), st.sampled_from(sorted(VERBS)), st.lists(words, max_size=6)
)


@given(st.lists(lines, min_size=10, max_size=20))
def test_any_text_is_answered_or_refused(batch):
    for record in STATES:
        game, before = record.game, deepcopy((record.game, record.entries))
        for line in batch:
            assert (complete(game, line) or line).startswith(line)
            ways_to_finish(game, line)
            with suppress(Refusal):
                play(game, clean(line), lambda: 3)
                preview(record, line)
        assert (record.game, record.entries) == before


@settings(max_examples=25)
@given(st.sampled_from(STATES), lines)
def test_whatever_is_offered_for_any_text_can_be_played(record, line):
    choices = []
    with suppress(Refusal):
        try:
            rule_on(record, line, lambda: 3)
        except Unclear as unclear:
            choices = unclear.choices
    for choice in choices:
        play(record.game, choice.line, lambda: 3)


@given(randoms)
def test_every_prompt_shows_valid_lines_and_every_game_can_go_on(random):
    def check(table):
        game = table.session.game
        for example in prompt(game).examples:
            try:
                entry = rule_on(table.session.record, example, lambda: 3).entry
            except Refusal as refusal:
                raise AssertionError(f"{example}: {refusal}") from None
            assert not entry or table.session.record.after(entry).game.units.keys() == game.units.keys(), example
        rows = [(row.unit, needs(game, row), standing(game, row)) for row in interceptors(game)]
        assert sorted(unit.key for unit, *_ in rows if unit) == sorted(game.units)

    table = random_game(random, after_each=check)
    assert Record(table.session.record.entries).game == table.session.game
    play_out(table)
    turn = table.json["turn"]
    assert table.play("turn").json["turn"] == turn + 1


keys = st.sampled_from(
    sorted({".".join(path[:cut]) for path, _ in flattened(STANDARD.as_tables()) for cut in (1, 2, 3)})
)
values = st.sampled_from(
    ["0", "1", "7", "99", "-1", "1e9", '""', '"X"', '"NE NE"', "[]", "[0]", "{}", "{a.b=1}", "true", "00:00:00"]
)


@given(st.dictionaries(keys, values, max_size=2))
def test_any_text_for_house_rules_is_refused_by_name_or_playable(figures):
    try:
        changes = read_changes("\n".join(f"{key} = {value}" for key, value in figures.items()))
        rules = changed_by(changes)
    except Refusal as refusal:
        assert "TOML" in str(refusal) or any(key.split(".")[0] in str(refusal) for key in figures)
    else:
        table = Table()
        table.session.adopt(changes)
        assert table.session.game.rules == rules


@given(randoms)
def test_a_missile_can_be_played_to_its_end_under_any_house_rules(random):
    table = Table(*SETUP)
    add_house_rules(table, random, 12)
    assert has_house_rules(table.session.game.rules)
    table.play("help tables", "l mcrl1 to 0604", "odds", "status")
    play_out(table)
    assert table.missile()["status"] in ("detonated", "shot_down")
