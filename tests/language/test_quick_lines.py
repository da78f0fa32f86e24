"""Each quick form ends as its long form does, and a bad one changes nothing."""

from contextlib import suppress

import pytest
from hypothesis import given

from fizzle.core.errors import Refusal
from fizzle.core.language.reading import starts_a_line
from fizzle.core.rules.interception.again import can_fire_again
from fizzle.core.scripts import as_script
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from fizzle.tui.games.loading import play_lines
from fizzle.tui.games.workspace import Workspace
from support.games import random_game, randoms
from support.play import EXAMPLES, FIXTURES, Table, fizzle

ROSTER = ["map gev", "side red", "unit mcrl 0101, gev", "side blue", "unit mk5 as Thor, hvy"]
DISABLED = [*ROSTER, "set gev1 disabled", "set hvy1 disabled", "set mcrl1 destroyed"]
FLYING = [*ROSTER, "launch 9"]
BLAST = [*FLYING, "detonate", "12"]
THOR = [*BLAST, "caught Thor at 2"]
SHOT_DOWN = [*FLYING, "fire hvy1 2 inf, 1 needs 9, Thor missile, gev1", "12", "1"]
AGAIN = "fire hvy1 2 inf, 1 needs 9, gev1"
PAIRS = [
    (ROSTER, "l9", ["launch 9"]),
    (ROSTER, "l 9 2gev 5inf", ["launch 9", "fire 2 gev 5 inf"]),
    (ROSTER, "l9 f 2gev", ["launch 9", "fire 2 gev"]),
    (ROSTER, "l 9 gev = 10", ["launch 9", "fire gev = 10"]),
    (ROSTER, "l mcrl1 to 0110 via 0305 2 inf", ["launch mcrl1 to 0110 via 0305", "fire 2 inf"]),
    *((FLYING, line, [f"fire {line}"]) for line in ("2 gev 5 inf", "2gev", "Thor", "all", "gev1 = 10", "3 needs 9")),
    *(([*FLYING, f"unit gev as {name}"], name, [f"fire {name}"]) for name in "xtcum"),
    ([*SHOT_DOWN, "launch 9"], "f", [AGAIN]),
    ([*SHOT_DOWN, "launch 9"], "f = 3 4", [f"{AGAIN} = 3 4"]),
    ([*SHOT_DOWN, "nuke", "d 3 2", "launch 4", "scrub", "turn"], "l 9 f", ["launch 9", AGAIN]),
    ([*SHOT_DOWN, "set hvy1 disabled", "remove gev1"], "l 9 f", ["launch 9", "fire 2 inf, 1 needs 9"]),
    (FLYING, "d 3 9", ["detonate", "3 9"]),
    (FLYING, "d 4+4+4", ["detonate", "12"]),
    (FLYING, "d at 0712 = 3 9", ["detonate at 0712", "3 9"]),
    (
        BLAST,
        "c 2: hvy/f 3inf/t Thor, town 3: 2gev msl",
        ["caught hvy at 2 in forest, 3 inf at 2 in town, Thor, town at 2, 2 gev msl at 3"],
    ),
    (
        BLAST,
        'c 3:gev #1/swamp "Thor"/w, hvy in forest',
        ["caught gev1 at 3 in swamp, Thor at 3 in water, hvy at 3 in forest"],
    ),
    (BLAST, "c hvy at 2", ["caught hvy at 2"]),
    (THOR, "625143", ["6 2 5 1 4 3"]),
    (THOR, "62 51", ["6 2 5 1"]),
    # A Mark V has 2 main, 6 secondary, 12 AP, 6 missiles and 60 treads.
    (THOR, "x 1 2", ["6 1", "6 6 1 1 1 1"]),
    (DISABLED, "set gev1 hvy1 ready", ["set gev1 ready", "set hvy1 ready"]),
    *((DISABLED, line, ["set gev1 ready", "set hvy1 ready"]) for line in ("ready gev1 hvy1", "ready all")),
    (DISABLED, "ready red", ["set gev1 ready"]),
    ([*DISABLED, "unit lt as red", "set red disabled"], "ready red", ["set red ready"]),
    (ROSTER, "t water 1201-1203-1403", ["terrain water 1201 1202 1203 1303 1403"]),
    (ROSTER, "m hvy1 0505", ["move hvy1 0505"]),
]


@pytest.mark.parametrize(("before", "quick", "long"), PAIRS, ids=[pair[1] for pair in PAIRS])
def test_a_quick_line_ends_as_its_long_form_and_undoes_exports_and_reopens(before, quick, long, tmp_path):
    table = Table(*before, session=Session(GameFile(tmp_path / "game.json")))
    start = table.session.game
    assert starts_a_line(start, quick)
    game, expected = table.play(quick).session.game, Table(*before, *long)
    assert (table.json, game.flight, game.attacks) == (
        expected.json,
        expected.session.game.flight,
        expected.session.game.attacks,
    )
    assert Table(*before, table.session.record.steps[-1].text).session.game == game
    assert table.play("undo").session.game == start
    table.play("redo")
    assert Table(*as_script("game", table.session.record).splitlines()).session.game == game
    table.session.close()
    reopened = Session(GameFile(tmp_path / "game.json"))
    reopened.close()
    assert reopened.game == game


def _outcome(table, *lines):
    session = Session(seed=1)
    session.record = table.session.record.fork()
    with suppress(Refusal):
        return Table(*lines, session=session).json
    return None


@given(randoms)
def test_quick_lines_end_as_long_ones_at_any_point_of_a_game(random):
    def check(table):
        if random.random() < 0.7:
            return
        game, dice = table.session.game, f"{random.randint(3, 18)} {random.randint(2, 12)}"
        shots = random.choice(["2gev 5inf", "Thor", "all", "gev1 = 9"])
        assert _outcome(table, f"d {dice}") == _outcome(table, "detonate", dice)
        assert _outcome(table, shots) == _outcome(table, f"fire {shots}")
        assert _outcome(table, "c 2: hvy/f 3: 2inf") == _outcome(table, "caught hvy at 2 in forest, 2 inf at 3")
        if not game.attacks:  # Or else it is late news, about the units as they were before the blast.
            assert _outcome(table, "ready all") == _outcome(table, *(f"set {name} ready" for name in game.disabled))
        if not game.flying:
            assert _outcome(table, f"l9 {shots}") == _outcome(table, "launch 9", f"fire {shots}")
        if game.attacks:
            assert _outcome(table, "625") == _outcome(table, "6 2 5")
        if can_fire_again(game):
            assert _outcome(table, "f", "f") == _outcome(table, "f") is not None

    random_game(random, length=40, after_each=check)


@given(randoms)
def test_counts_do_the_harm_of_the_dice_that_they_count(random):
    before = [*BLAST, f"caught Thor, building at {random.randint(1, 2)}"]
    by_dice, counts = Table(*before), []
    while by_dice.pending:
        dice = [str(random.randint(1, 6)) for _ in range(by_dice.pending["count"])]
        rolls = by_dice.play(" ".join(dice)).session.record.steps[-1].rolls
        counts.append(str(sum(roll.result != "no effect" for roll in rolls)))
    by_count = Table(*before, f"x {' '.join(counts)}")
    assert by_count.json == by_dice.json
    assert [(roll.is_count, roll.faces) for roll in by_count.session.record.steps[-1].rolls] == [(True, ())] * len(
        counts
    )


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (FLYING, "l 9 2gev", "wait until M1"),
        (BLAST, "l 9 2gev", "fratricide"),
        (FLYING, "f", "no shots to repeat"),
        ([*SHOT_DOWN, "l 9", "d 3 2"], "l 9 f", "Nobody shot at M2"),
        (FLYING, "d 19", "cannot show 19"),
        (THOR, "12", "2d6 or 3d6"),
        (THOR, "627", "cannot show 627"),
        ([*FLYING, "3gev"], "345", "Expected a roll"),
        (THOR, "x 1 7", "6 dice"),
        (THOR, "x 0 0 0 0 0 0", "5 handfuls"),
        ([*BLAST, "c 3: hvy"], "x 1", "how badly it was harmed"),
        ([], "t water 1201-1211", "needs a map"),
        (ROSTER, "t water 1201-1299", "off the map"),
    ],
)
def test_a_bad_quick_line_is_refused_with_its_cause(before, line, cause):
    assert cause in Table(*before).refuse(line)


def test_firing_again_says_who_is_left_out_and_never_doubles():
    table = Table(*SHOT_DOWN, "set hvy1 disabled", "launch 9")
    assert can_fire_again(table.session.game) == 4
    assert "(hvy1) is disabled. Thor missile is used up by firing" in table.play("f").said
    assert can_fire_again(table.session.game) == 0
    assert table.play("f", "2", "f").shots() == ["inf2", None, "gev1"]


def test_a_count_for_a_handful_that_no_longer_arises_goes_to_no_other():
    towns = ["t damaged town 1014 1016", "t road 1014"]
    table = Table("map gev", 'rule blast.route = "X X X 1-1 1-1 1-1"', *towns, "l 9", "d at 1010 = 12")
    assert "road 1014 then needs no roll" in table.refuse("x 1 0 1")
    assert (table.play("x 1 0").unused, table.pending["subject"]) == ([0], "1016")


def test_the_app_rolls_one_units_dice():
    table = Table(*THOR, "c 3: hvy1", "roll Thor")
    assert (table.session.game.rolls, table.pending["subject"]) == (1 + 2 + 6 + 12 + 6 + 12, "hvy1")


def test_a_side_is_confirmed_together():
    game = Table(*ROSTER, "m hvy1 0505", "turn", "confirm red").session.game
    assert [unit.name for unit in game.units.values() if game.is_unconfirmed(unit)] == ["hvy1"]


def test_the_river_line_is_set_up_in_700_keys():
    text = (EXAMPLES / "river-line-setup.txt").read_text(encoding="utf-8")
    quick = [line for line in text.splitlines() if line and not line.startswith("#")]
    long = (FIXTURES / "river-line.txt").read_text(encoding="utf-8").splitlines()
    expected = Table(*long[long.index("map gev") : long.index("l mcrl1 to 1708")])
    assert (Table(*quick).session.game, Table(*quick).json) == (expected.session.game, expected.json)
    assert sum(len(line) + 1 for line in quick) <= 700


def test_a_set_up_is_exported_and_starts_another_game(tmp_path):
    workspace = Workspace(SavesFolder(str(tmp_path)))

    def enter(line):
        workspace.carry_out(workspace.session.play(line, in_app=True).request)

    workspace.start("club")
    play_lines(workspace.session, [*ROSTER, "note hello", "u lt", "undo", "l 9", "u msl"])
    enter(f"export setup {tmp_path / 'club.txt'}")
    written = (tmp_path / "club.txt").read_text(encoding="utf-8")
    assert written.splitlines()[1:] == [line.replace(",", ";") for line in ROSTER]
    assert fizzle("export", "club", "--setup", "--saves", tmp_path).stdout.splitlines() == written.splitlines()
    for line, name, lines in [
        ("new escape from town", "escape from town", []),
        ('new "far from club"', "far from club", []),
        ("new back from town from club", "back from town", ROSTER),
    ]:
        enter(line)
        assert (workspace.name, workspace.session.game) == (name, Table(*lines).session.game)
    workspace.close()
