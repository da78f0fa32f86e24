"""Whatever is typed, the answer is a ruling or a clean refusal, and the game can go on."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from fizzle.core.errors import Refusal
from fizzle.core.language.catalogue import COMMANDS
from fizzle.core.language.completion import complete, ways_to_finish
from fizzle.core.language.house_rules import rules_from
from fizzle.core.language.vocabulary import KEYWORDS
from fizzle.core.model.record import Record
from fizzle.core.model.standard import STANDARD
from fizzle.core.referee import preview, rule_on
from fizzle.core.rules.house import flattened
from fizzle.core.views.prompt import prompt
from fizzle.core.views.roster import interceptors, needs, standing
from support.games import SETUP, WORDS, random_game, randoms
from support.play import Table

STATES = [
    Table(*SETUP, *lines).session.record
    for lines in ([], ["l mcrl1 to 0604"], ["l 9", "d at 0604", "12"], ["nuke", "d"])
]
words = st.sampled_from(
    sorted({*KEYWORDS, *(word for each in WORDS.values() for word in each), *'=,;"+-#{}x'})
) | st.text(max_size=4)
lines = st.text() | st.builds(
    lambda first, rest: " ".join([first, *rest]), st.sampled_from(sorted(COMMANDS)), st.lists(words, max_size=6)
)


@given(st.lists(lines, min_size=10, max_size=20))
def test_any_text_is_answered_or_refused(batch):
    for line in batch:
        for record in STATES:
            game = record.game
            assert (complete(game, line) or line).startswith(line)
            ways_to_finish(game, line)
            with suppress(Refusal):
                rule_on(record, line, lambda: 3)
                preview(record, line)
            assert record.game is game


@given(randoms)
def test_every_prompt_shows_valid_lines_and_every_game_can_go_on(random):
    def check(table):
        game = table.session.game
        for example in prompt(game).examples:
            try:
                assert rule_on(table.session.record, example, lambda: 3)
            except Refusal as refusal:
                raise AssertionError(f"{example}: {refusal}") from None
        rows = [(row.unit, needs(game, row), standing(game, row)) for row in interceptors(game)]
        assert sorted(unit.key for unit, *_ in rows if unit) == sorted(game.units)

    table = random_game(random, after_each=check)
    assert Record(table.session.record.entries).game == table.session.game
    for _ in range(1000):
        if table.pending:
            way_on = {"ready": "detonate", "route": "scrub", "blast": "y", "fratricide": "n"}
            table.play(way_on.get(table.pending["kind"], "roll all"))
    turn = table.json["turn"]
    assert table.play("turn").json["turn"] == turn + 1


keys = st.sampled_from(
    sorted({".".join(path[:cut]) for path, _ in flattened(STANDARD.as_tables()) for cut in (1, 2, 3)})
)
values = st.sampled_from(
    ["0", "1", "7", "99", "-1", "1e9", '""', '"X"', '"NE NE"', "[]", "[0]", "{}", "{a.b=1}", "true", "00:00:00"]
)


@given(st.dictionaries(keys, values, max_size=2))
def test_any_house_rules_are_refused_or_playable(figures):
    with suppress(Refusal):
        rules = rules_from("\n".join(f"{key} = {value}" for key, value in figures.items()))
        table = Table()
        table.session.adopt(rules)
        table.play(
            *SETUP, "help tables", "l mcrl1 to 0604", "odds", "hold all", "d", "3", "9", "table", "status", "roll all"
        )
        assert table.session.game.rules == rules
