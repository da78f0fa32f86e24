"""Late news, and a `fix` across it, end as the game that knew in time."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.model.record import Record
from fizzle.core.playing import Ambiguous
from fizzle.core.previews import preview
from fizzle.core.referee import rule_on
from fizzle.core.rules.pending import pending
from fizzle.core.scripts import as_script
from fizzle.core.views.log import told_backwards
from fizzle.core.views.report import as_discord_report, as_html_report, as_report
from fizzle.core.views.report.corrections import discards
from fizzle.core.views.snapshot import snapshot
from fizzle.core.views.table_page import body_of
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from support.play import Table

SEEDS = range(int(os.environ.get("FIZZLE_SEEDS", "15")))
both_modes = pytest.mark.parametrize("in_app", [False, True], ids=["script", "app"])

NEAR = [f"{column:02}{row:02}" for column in range(2, 9) for row in range(2, 9)]
TYPES = ["hvy", "gev", "2inf", "3inf", "shvy"]
NAMES = ["hvy1", "hvy2", "gev1", "inf1", "Thor"]
# The 3d6 and the 2d6 at fizzle number 3, which 9 hexes of flight give.
FULL, REDUCED, SECOND_STAGE, FAILURE = (12,), (3, 9), (3, 6), (3, 2)


def field(random):
    def spot():
        return random.choice(NEAR)

    return [
        "map 20x20 odd",
        f"terrain forest {spot()} {spot()}",
        f"terrain town {spot()} {spot()}",
        "terrain water 0507",
        "terrain road 0506 0507 0508",
        "side red",
        f"unit hvy {spot()}, gev 0507",
        "side blue",
        f"unit hvy {spot()}, 3 inf {spot()}, mk3 {spot()} as Thor, cp {spot()}",
        f"auto {random.choice(['off', 'off', 'scenery', 'damage'])}",
    ]


def some_news(random, *, dice_wait):
    name, hex_ = random.choice(NAMES), random.choice([*NEAR, "0505", "0507", "0507", "1901"])
    side, kind = random.choice(["red", "blue"]), random.choice(TYPES)
    lines = [f"see {side} {kind} {hex_}", f"see {name} {hex_}", f"gone {name}", f"gone {hex_}"]
    if dice_wait:
        lines += [
            f"move {name} {hex_}",
            f"unit {kind} {hex_}",
            random.choice([f"set {name} disabled", "set Thor treads 20", "set inf1 squads 1"]),
            f"terrain {random.choice(['forest', 'town', 'clear', 'road'])} {hex_}",
        ]
    return random.choice(lines)


class Referee:
    """Gives each target the same dice, however often and in whatever order they are asked for."""

    def __init__(self, seed, in_app, *lines):
        self.seed, self.in_app, self.record = seed, in_app, Record()
        self.lines, self.thrown, self.most_standing = [], 0, Counter()
        self.fizzle_dice, self.caught = {}, None
        self.play(*lines)

    @property
    def waiting(self):
        return pending(self.record.game)

    def play(self, *lines):
        for line in lines:
            answer = rule_on(self.record, line, self._app_die, in_app=self.in_app)
            self.lines.append(line)
            for entry in answer.entries:
                self.record.add(entry)
            self.said = "\n".join(map(str, answer.said))
            self.most_standing |= self.standing()
        return self

    def _app_die(self):
        self.thrown += 1
        return self.seed % 6 + 1

    def standing(self):
        return Counter(roll.purpose for step in self.record.steps for roll in step.rolls if roll.kind == "damage")

    def go_on(self):
        """Give the next line that the game waits for."""
        waiting = self.waiting
        if waiting.kind == "damage":
            self._throw(waiting.missile, self.record.game.attacks[0])
        elif waiting.kind in ("fizzle", "effect"):
            self.play(str(self.fizzle_dice.get(waiting.missile, FULL)[waiting.kind == "effect"]))
        else:
            ways = {"intercept": "hold all", "ready": "detonate", "blast": "y", "table": "confirm", "route": "scrub"}
            self.play(ways[waiting.kind])

    def _throw(self, missile, attack):
        way = Random(f"{self.seed} {missile} {attack.unit or attack.target}").random()
        done = sum(n for each, n in self.standing().items() if (each.missile, each.target) == (missile, attack.target))
        die = Random(f"{self.seed} {missile} {attack.target} {done}").randint(1, 6)
        if way < 0.15:
            self.play("skip")
            return
        self.play(f"x {die % (attack.rolls + 1)}" if attack.unit == "Thor" and way < 0.6 else str(die))
        self.thrown += 1

    def until(self, *kinds):
        while self.waiting and self.waiting.kind not in kinds:
            self.go_on()
        return self

    def finish(self):
        """Settle everything. Only a script that has had a `fix` needs `resume`."""
        while True:
            if not self.in_app and any(line.startswith("fix") for line in self.lines) and self.record.awaits_resume:
                self.play("resume")
            if not self.waiting:
                return self
            self.go_on()

    def tell(self, line):
        """Play a line about the table, with its last meaning. Return it as played, or None if it is refused."""
        with suppress(Refusal):
            try:
                self.play(line)
            except Ambiguous as ambiguous:
                return self.tell(ambiguous.choices[-1].line)
            return line
        return None

    def blast_takes_effect(self, caught, news=()):
        """Go on to the first damage die. The news comes before the 3d6, or after a list that replaces the guess."""
        if news and not (caught and self.in_app):
            self.until("fizzle").play(*news)
        while not (self.record.game.detonation and self.record.game.detonation.effects == "applied"):
            if caught and self.waiting.kind == "table":
                self.play(caught, *news)
                caught = None
            else:
                self.go_on()
        if caught:
            self.play(caught)


def assert_same_end(late, knew):
    story = "\n".join([*late.lines, "", *knew.lines])
    assert snapshot(late.record.game) == snapshot(knew.record.game), story
    assert late.standing() == knew.standing(), story
    assert not late.record.awaits_resume, story
    assert late.thrown == late.most_standing.total(), f"a die was asked for twice:\n{story}"


def assert_whole(referee, tmp_path):
    record, story = referee.record, "\n".join(referee.lines)
    script = as_script("game", record).splitlines()
    again = Table(*script, session=Session(seed=99)).session.record
    assert again.game == record.game, story
    assert len(script) == len(record.entries) + 1, story
    file = GameFile(tmp_path / "game.json")
    file.append(record.entries)
    file.close()
    file = GameFile(tmp_path / "game.json")
    file.close()
    assert (file.record.game, file.record.set_aside) == (record.game, record.set_aside)
    for make in (as_report, as_html_report, as_discord_report, body_of):
        assert make("game", record)
    withdrawn = [throw for throw in discards(record).withdrawn if throw.purpose.kind == "damage"]
    assert referee.standing().total() + len(withdrawn) == referee.thrown, story
    in_the_log = [told.telling for told in told_backwards(record, 0) if told.stands]
    rolls = [roll for step in record.steps for roll in step.rolls]
    assert [each for each in reversed(in_the_log) if hasattr(each, "purpose")] == rolls, story


def assert_undone_and_redone(referee, before):
    record, after = referee.record, referee.record.fork()
    referee.play("undo")
    assert (record.game, record.steps, record.set_aside) == (before.game, before.steps, before.set_aside)
    referee.play("redo")
    assert (record.game, record.steps, record.set_aside) == (after.game, after.steps, after.set_aside)


def tell_late(late, random):
    """Give a few lines of news among and after M1's damage dice, and return them."""
    told = []
    for _ in range(random.randint(1, 4)):
        for _ in range(random.choice([0, 1, 3, 8, 99])):
            if late.record.game.attacks:
                late.go_on()
        before = late.record.fork()
        lines = [some_news(random, dice_wait=bool(before.game.attacks))]
        unit = before.game.unit(random.choice(NAMES))
        if unit.hex and random.random() < 0.3:
            lines = [f"gone {unit.name}", f"see {unit.name} {unit.hex}"]
        for line in lines:
            before = late.record.fork()
            if played := late.tell(line):
                told.append(played)
                assert preview(before, played).text
                assert_undone_and_redone(late, before)
    return told


@both_modes
@pytest.mark.parametrize("seed", SEEDS)
def test_late_news_ends_as_the_game_that_knew_before_the_3d6(seed, in_app, tmp_path):
    random = Random(seed)
    opening = [*field(random), random.choice(["launch 0514 to 0505 by red"] * 3 + ["nuke 0505"])]
    if random.random() < 0.3:
        opening.append("launch 2020 to 1512 by red")
    caught = random.choice([None, None, None, "caught msl at 4, lt at 3 in town"])
    dice = random.choice([FULL, FULL, REDUCED, SECOND_STAGE])
    late, knew = Referee(seed, in_app, *opening), Referee(seed, in_app, *opening)
    for referee in (late, knew):
        referee.fizzle_dice = {"M1": dice}
    if seed % 2:  # Shots that miss, and then the 3d6 on the line that detonates.
        for referee in (late, knew):
            while referee.waiting.kind == "intercept":
                referee.play("2")
        if late.waiting.kind == "ready":
            late.play(f"detonate {' '.join(map(str, dice))}")
    late.blast_takes_effect(caught)
    told = tell_late(late, random)
    knew.blast_takes_effect(caught, told)
    assert_same_end(late.finish(), knew.finish())
    assert_whole(late, tmp_path)


def number_of(referee, kind):
    return next(roll.number for step in referee.record.steps for roll in step.rolls if roll.kind == kind)


@both_modes
@pytest.mark.parametrize("seed", SEEDS)
def test_a_fix_across_late_news_ends_as_the_game_that_knew(seed, in_app, tmp_path):
    random = Random(seed)
    opening = [*field(random), "launch 0514 to 0505 by red"]
    late, knew = Referee(seed, in_app, *opening), Referee(seed, in_app, *opening)
    wrong, right = random.sample([FULL, REDUCED, SECOND_STAGE], 2)
    late.fizzle_dice, knew.fizzle_dice = {"M1": wrong}, {"M1": right}
    late.blast_takes_effect(None)
    told = tell_late(late, random)
    if random.random() < 0.7:
        late.finish()
    late.fizzle_dice = knew.fizzle_dice
    is_2d6 = wrong[0] == right[0]
    late.play(f"fix {number_of(late, 'effect' if is_2d6 else 'fizzle')} {right[is_2d6]}")
    assert_same_end(late.finish(), knew.until("fizzle").play(*told).finish())
    assert_whole(late, tmp_path)


@both_modes
@pytest.mark.parametrize("seed", SEEDS)
def test_a_fix_that_sets_off_a_missile_rules_on_what_was_seen_during_the_next(seed, in_app, tmp_path):
    random = Random(seed)
    setup, first, second = [*field(random), "unit gev 1715"], "launch 0514 to 0505 by red", "launch 2020 to 1512 by red"
    late = Referee(seed, in_app, *setup, first)
    right = random.choice([FULL, REDUCED])
    late.fizzle_dice = {"M1": FAILURE}
    late.finish().play(second).until(random.choice(["ready", "fizzle", "table", "damage", "the end"]))
    lines = [some_news(random, dice_wait=bool(late.waiting)) for _ in range(3)]
    told = [played for line in lines if (played := late.tell(line))]
    if random.random() < 0.7:
        late.finish()
    knew = Referee(seed, in_app, *setup, *told, first)
    late.fizzle_dice = knew.fizzle_dice = {"M1": right}
    late.play(f"fix {number_of(late, 'fizzle')} 12" if right == FULL else f"fix {number_of(late, 'effect')} 9")
    assert_same_end(late.finish(), knew.finish().play(second).finish())
    assert_whole(late, tmp_path)


# A full blast in 1110. It destroys a heavy tank in that hex outright, and one 3 hexes away on a 6 but not on a 1.
SETUP = ["map 20x20 odd", "side red", "unit hvy 0110", "side blue", "unit cp 2001"]
LAUNCH = "launch 1119 to 1110 by red"


def after_the_blast(in_app, *setup):
    referee = Referee(0, in_app, *SETUP, *setup, LAUNCH)
    referee.blast_takes_effect(None)
    return referee


def state(referee, name="hvy1"):
    return referee.record.game.unit(name).state


@both_modes
def test_a_tank_that_was_missed_costs_one_line_and_its_own_die(in_app):
    referee = after_the_blast(in_app, "unit hvy 1107").play("6", "see red hvy 1113")
    assert "ruled again" in referee.said and "1 die to throw" in referee.said
    assert [attack.unit for attack in referee.record.game.attacks] == ["hvy1"]
    referee.play("1")
    assert (state(referee), state(referee, "hvy2"), referee.waiting) == ("ready", "destroyed", None)
    assert "no longer in 0110" in " ".join(str(told.telling) for told in told_backwards(referee.record, 0))


@both_modes
def test_harm_that_did_not_happen_is_taken_back_and_the_answer_says_so(in_app):
    referee = after_the_blast(in_app, "move hvy1 1107").play("6", "gone hvy1")
    assert (state(referee), referee.record.game.unit("hvy1").hex) == ("ready", None)
    assert "was destroyed" in referee.said and "no longer needed: hvy1 6" in referee.said
    assert state(referee.play("see hvy1 1107")) == "destroyed" and not referee.waiting


@both_modes
def test_the_shots_are_not_ruled_again(in_app):
    referee = Referee(0, in_app, *SETUP, "unit gev 1116", LAUNCH)
    while referee.waiting.kind == "intercept":
        referee.play("2")
    shots = [roll for step in referee.record.steps for roll in step.rolls]
    referee.play("detonate 12").finish().play("gone gev1", "see blue hvy 1115").finish()
    assert shots and [roll for step in referee.record.steps for roll in step.rolls if roll.kind == "intercept"] == shots


@both_modes
@pytest.mark.parametrize(
    ("between", "line", "is_late"),
    [
        ([], "see hvy1 1110", True),
        (["note lunch"], "see hvy1 1110", True),
        ([], "move hvy1 1110", False),
        (["turn"], "see hvy1 1110", False),
        (["launch 2020 to 2012 by red"], "see hvy1 1110", False),
    ],
)
def test_after_the_last_die_only_see_and_gone_are_late_news_until_play_goes_on(in_app, between, line, is_late):
    referee = after_the_blast(in_app).play(*between, line)
    assert state(referee) == ("destroyed" if is_late else "ready")


@both_modes
@pytest.mark.parametrize("is_rolled_for", [False, True])
def test_a_missile_that_was_waiting_ends_the_time_for_late_news_once_it_is_rolled_for(in_app, is_rolled_for):
    referee = after_the_blast(in_app, "unit hvy 1107").play("launch 2020 to 2012 by red", "1")
    if is_rolled_for:
        referee.play("detonate 3")
    assert state(referee.play("see hvy1 1110")) == ("ready" if is_rolled_for else "destroyed")
    assert referee.waiting.missile == "M2"


def test_the_app_asks_whether_a_tank_that_was_just_confirmed_is_another_or_in_the_wrong_hex():
    referee = after_the_blast(True, "move hvy1 1107").play("6")
    with pytest.raises(Ambiguous) as asked:
        referee.play("see red hvy 1113")
    another, same = asked.value.choices
    assert another.meaning == "another one" and same.meaning.endswith("in the wrong hex")
    referee.play(another.line)
    assert (state(referee), referee.waiting.subject) == ("destroyed", "hvy2")
    referee.play("undo", same.line)
    assert (state(referee), referee.record.game.unit("hvy1").hex.name, referee.waiting) == ("destroyed", "1113", None)
    assert "hvy2" not in referee.record.game.units


def test_a_script_is_not_asked_which_tank():
    referee = after_the_blast(False, "move hvy1 1107").play("6", "see red hvy 1113")
    assert referee.record.game.unit("hvy1").hex.name == "1113"


@pytest.mark.parametrize("news", ["see blue gev 1106", "unit gev 1106"])
def test_a_unit_that_a_list_added_keeps_its_die_when_news_adds_another_of_its_type(news):
    referee = after_the_blast(False, "move hvy1 1107").play("caught gev at 4", "6", news)
    gevs = [unit for unit in referee.record.game.units.values() if unit.type == "gev"]
    assert {(unit.hex and unit.hex.name, unit.state) for unit in gevs} == {(None, "destroyed"), ("1106", "ready")}


@both_modes
def test_what_was_left_to_the_table_is_not_asked_for_again(in_app):
    referee = after_the_blast(in_app, "unit hvy 1107").play("skip all", "see hvy1 1112", "6")
    assert (state(referee), state(referee, "hvy2"), referee.waiting) == ("destroyed", "ready", None)


@both_modes
def test_a_skip_for_a_unit_that_is_gone_holds_up_no_other(in_app):
    referee = after_the_blast(in_app, "unit hvy 1108, hvy 1107").play("skip", "skip", "gone hvy2")
    assert referee.waiting is None and "Dropped" not in referee.said


@both_modes
def test_a_die_that_news_made_needless_is_kept_for_a_fix_that_wants_it(in_app):
    referee = Referee(0, in_app, *SETUP, "move hvy1 1111", LAUNCH, "detonate 3 9").until("damage")
    referee.play("6", "see hvy1 1113", "fix 1 12").finish()
    assert (state(referee), referee.thrown) == ("destroyed", 0)


def test_in_a_script_a_move_does_not_reach_back_past_a_blast_but_a_sighting_does():
    for line, expected in (("move hvy1 1110", "ready"), ("see hvy1 1110", "destroyed")):
        referee = after_the_blast(False).play("launch 2020 to 2012 by red", line, "fix 1 13")
        assert state(referee) == expected
