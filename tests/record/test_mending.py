"""A mended game is the game that the right die would have given, and the app leads the referee through it."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest

from fizzle.core.corrections.new_dice import count_new_handfuls
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import DICE_IN_A_ROLL
from fizzle.core.previews import preview
from fizzle.core.scripts import as_script
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from fizzle.tui.control.lines.guide import guided_prompt
from support.play import FIXTURES, Table, with_first_meanings

_AS_TYPED = (FIXTURES / "evening.txt").read_text(encoding="utf-8").splitlines()
EVENING = [entry.text for entry in with_first_meanings(_AS_TYPED).session.record.entries]
TANK_THEN_RULE = ["l 9 gev", "12", "3", "l 9", "d 12", "c 2: hvy", "1", "turn", 'rule units.hvy.row = "D1"']


def in_app(table, *lines):
    for line in lines:
        table.session.play(line, in_app=True)
    return table


def rolls(table):
    steps = table.session.record.steps
    return [(roll.missile, roll.kind, roll.target, roll.total, roll.result) for step in steps for roll in step.rolls]


def exported(table):
    return Table(*as_script("g", table.session.record).splitlines())


def hvy_row(table):
    return table.session.game.rules.units["hvy"].row


def test_a_rule_from_turn_2_does_not_reach_turn_1():
    table = Table(*TANK_THEN_RULE, "fix 1 5", "d 3 2", "resume")
    right = Table("l 9 gev", "5", "d 3 2", *TANK_THEN_RULE[3:])
    assert table.unit("hvy1")["state"] != "destroyed" and hvy_row(table) == "D1"
    assert table.json == right.json == exported(table).json


def test_a_rule_made_during_a_mending_comes_after_the_lines_that_wait():
    table = Table(*TANK_THEN_RULE[:-1], "fix 1 5", TANK_THEN_RULE[-1], "d 3 2", "resume")
    assert table.unit("hvy1")["state"] != "destroyed" and hvy_row(table) == "D1"


def test_the_same_rules_file_given_again_during_a_mending_changes_nothing():
    table, changes = Table("l 9 gev", "12", "3", "turn"), {"fizzle": {"start": 12}}
    table.session.adopt(changes)
    table.play("fix 1 5").session.adopt(changes)
    assert table.session.game.rules.fizzle.start == 3
    assert table.play("d 12", "resume").session.game.rules.fizzle.start == 12


@pytest.mark.parametrize("leaving", [["resume drop"], ["d 3 2", "turn"], ["l 9"]])
def test_a_later_rule_holds_even_if_the_other_lines_are_left_behind(leaving):
    table = Table(*TANK_THEN_RULE, "fix 1 5", *leaving)
    assert hvy_row(table) == hvy_row(exported(table)) == "D1"
    assert hvy_row(table.play("undo")) == "D3"


def test_the_app_asks_for_the_one_new_die_and_takes_no_more():
    table = Table(*EVENING)
    before, record = rolls(table), table.session.record
    in_app(table, "fix 35 6")
    asked = guided_prompt(record)
    assert "1 new roll" in asked.text and "hvy4" in asked.text and "in all" not in asked.text
    assert "resume" not in str(asked) and "aside" not in str(asked)
    for attempt in (lambda line: in_app(table, line), lambda line: preview(record, line)):
        with pytest.raises(Refusal, match="type `4`"):
            attempt("4 4 4")
    in_app(table, "4")
    assert not record.set_aside and table.pending is None
    thrown_before, thrown_now = (Counter(roll[2:4] for roll in each) for each in (before, rolls(table)))
    assert thrown_now - thrown_before == Counter([("hvy2", 6), ("hvy4", 4)])
    assert thrown_before - thrown_now == Counter([("hvy2", 3), ("hvy2", 5)])


def test_the_dice_that_were_thrown_are_neither_listed_as_wanted_nor_skipped():
    table = in_app(Table(*EVENING), "fix 35 6")
    assert (len(table.session.game.attacks), count_new_handfuls(table.session.record)) == (3, 1)
    with pytest.raises(Refusal, match="thrown before the fix"):
        in_app(table, "skip all")
    assert not in_app(table, "skip").session.record.set_aside


def test_a_script_that_never_resumes_keeps_the_lines_that_waited_for_a_rule():
    table = Table("l 9", "d 12", "rule fizzle.start = 7", "unit hvy", "turn", "fix 1 3", "2", "turn")
    assert (table.json["turn"], table.unit("hvy1")["state"], table.session.game.rules.fizzle.start) == (2, "ready", 7)


def test_roll_all_throws_only_the_new_dice():
    table = in_app(Table(*EVENING), "fix 35 6", "roll all")
    assert [roll.target for step in table.session.record.steps for roll in step.rolls if roll.by_app] == ["hvy4"]


def test_a_script_may_still_throw_a_die_again_and_is_warned():
    table = Table(*EVENING, "fix 35 6", "resume")
    assert "thrown before the fix" in table.session.play("4 4 4").notices[0]


def test_one_undo_in_the_app_takes_back_a_mending_even_after_reopening(home):
    with closing(Session(GameFile(home / "g.json"))) as session:
        table = Table(*EVENING, session=session)
        before = table.json
        mended = in_app(table, "fix 35 6", "4").json
    with closing(Session(GameFile(home / "g.json"))) as session:
        table = in_app(Table(session=session), "note later", "undo")
        assert table.json == mended != before
        assert in_app(table, "undo").json == before == exported(table).json
    with closing(Session(GameFile(home / "g.json"))) as session:
        table = in_app(Table(session=session), "redo")
        assert table.json == mended == exported(table).json
        assert session.record.redoable.text == "note later"


def test_a_new_die_that_ends_the_game_so_far_is_part_of_the_mending():
    table = Table("l 9 gev", "5", "d 12", "turn", "undo", "undo", "scrub")
    before = table.json
    assert in_app(table, "fix 1 12", "3", "undo").json == before
    table = Table("l 9", "d 12")
    before = table.json
    assert in_app(table, "fix 1 3", "9", "undo").json == before


def test_a_script_undoes_a_mending_line_by_line():
    table = Table(*TANK_THEN_RULE, "fix 1 5", "d 3 2", "resume", "undo", "undo")
    assert table.pending["kind"] == "ready" and rolls(table)[0][3] == 5


def test_a_script_may_roll_what_it_skipped():
    table = Table("l 9", "d", "3 9", "caught hvy at 3, gev at 2", "skip all", "fix 2 12", "6", "resume", "turn")
    assert table.unit("hvy1")["state"] == "destroyed"


def test_a_unit_s_number_does_not_become_a_comment_when_its_line_is_played_again():
    table = Table("l 9", "d 12", "c 3: hvy", "6", "turn", "l 9 hvy", "hold", "f hvy #2", "fix 2 1")
    assert table.pending["kind"] == "ready"
    table.refuse("7")


def test_a_line_that_has_become_ambiguous_is_not_asked_about():
    table = Table("l 9", "d 12", "c 3: hvy", "1", "turn", "l 9", "d 12", "c 3: hvy", "fix 2 4")
    assert table.unit("hvy1")["state"] == "disabled"
    assert not table.session.record.set_aside and table.pending["subject"] == "hvy1"


HOUSE_RULES = [
    *(f"units.{code}.needs = {needs}" for code in ("hvy", "gev", "msl") for needs in (7, 12)),
    *(f'units.{code}.row = "{row}"' for code in ("hvy", "gev") for row in ("D1", "D3")),
    *("fizzle.start = 9", "fizzle.start = 2", "fizzle.hit = 5", "readings = false", "readings = true"),
    'blast.ogre = "2-1 1-1 1-2"',
]


class Referee:
    """Plays a list of orders on a map, taking each die from a table by what it is for."""

    def __init__(self, seed, dice=()):
        self.seed, self.dice, self.table = seed, dict(dice), Table()

    def keys(self):
        """What each roll so far was for: its missile, kind and target, and how many such came before it."""
        seen = Counter()
        for roll in rolls(self.table):
            yield *roll[:3], seen[roll[:3]]
            seen[roll[:3]] += 1

    def settle(self):
        """Answer all that the game asks, and return what the dice that it asked for were for."""
        asked = []
        while self.table.pending:
            kind = self.table.pending["kind"]
            if kind not in DICE_IN_A_ROLL:
                in_app(self.table, {"ready": "d", "route": "scrub", "table": "confirm"}[kind])
                continue
            trial = Table(session=Session())
            trial.session.record = self.table.session.record.fork()
            purpose = rolls(trial.play(str(DICE_IN_A_ROLL[kind])))[-1][:3]
            key = (*purpose, sum(roll[:3] == purpose for roll in rolls(self.table)))
            random = Random(f"{self.seed} {key}")
            total = sum(random.randint(1, 6) for _ in range(DICE_IN_A_ROLL[kind]))
            in_app(self.table, str(self.dice.get(key, total)))
            asked.append(key)
        return asked

    def play(self, turns):
        for lines in turns:
            self.table.play(*lines)
            self.settle()
        return self


def some_turns(random):
    def hex_():
        return f"{random.randint(5, 12):02}{random.randint(5, 12):02}"

    def some_rules():
        return [f"rule {rule}" for rule in random.sample(HOUSE_RULES, random.randint(0, 2))]

    units = [f"unit {code} {hex_()}" for code in ("hvy", "hvy", "gev", "gev", "msl", "3 inf", "mk3")]
    turns = [["map gev", "side red", "unit cp 0101", "side blue", *units]]
    for _ in range(3):
        turns += [[*some_rules(), f"l 0101 to {hex_()} by red", *some_rules()], [*some_rules(), "turn"]]
    return [*turns, some_rules()]


@pytest.mark.parametrize("seed", range(40))
def test_a_mended_game_equals_the_game_played_with_the_right_die(seed):
    random = Random(seed)
    turns = some_turns(random)
    referee = Referee(seed).play(turns)
    table, thrown = referee.table, list(referee.keys())
    kind = random.choice(sorted({key[1] for key in thrown}))
    key = random.choice([key for key in thrown if key[1] == kind])
    number = thrown.index(key) + 1
    size = DICE_IN_A_ROLL[kind]
    total = size if rolls(table)[number - 1][3] > 3.5 * size else 6 * size
    before = table.session.game

    in_app(table, f"fix {number} {total}")
    asked = referee.settle()

    right = Referee(seed, {key: total}).play(turns).table
    assert rolls(table) == rolls(right)
    assert (table.json, table.session.game.rules) == (right.json, right.session.game.rules)
    assert not set(asked) & set(thrown)
    assert exported(table).json == right.json
    assert in_app(table, "undo").session.game == before
    assert in_app(table, "redo").json == right.json


def test_a_mending_tells_only_how_the_table_differs_from_what_it_was():
    table = Table("map gev", "unit gev 1012", "launch 0110 to 1010", "hold all", "fire 1 needs 10", "9", "d 4 9", "6")
    assert table.unit("gev1")["state"] == "destroyed"
    said = [str(each) for each in table.session.play("fix 1 5", in_app=True).said]
    assert [text for text in said if text.startswith(("gev1:", "1010:"))] == ["1010: now crater; was small crater."]
