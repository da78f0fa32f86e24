"""A line that is loose, or has two meanings, changes nothing, and what was meant is among the choices."""

import re

import pytest

from fizzle.core.errors import Malformed
from fizzle.core.language.reading import is_one_rollers_message, readings
from fizzle.core.language.repairs import repairs
from fizzle.core.playing import Ambiguous, Unclear
from support.play import Table, fizzle, replies

MAP = ["map G1"]
TANKS = ["map gev", "unit hvy 0712, gev 0506"]
ODIN = ["unit mk5 as Odin"]
SHOTS = ["l 9", "f 4 needs 20"]
FLYING = ["unit 2 gev, hvy, mk5 as Thor", "l 9"]
BLAST = ["l 9", "d 12"]
SIDES = ["side red", "side blue"]
CRAWLER = ["map gev", "side red", "unit mcrl 0110", "side blue", "unit cp 1010"]


def outcome(before, line):
    table = Table(*before, line)
    game = table.session.game
    return table.json, game.flight, game.attacks, [die.total for die in table.session.record.steps[-1].dice]


def unclear(before, line):
    table = Table(*before)
    game = table.session.game
    with pytest.raises(Unclear) as refusal:
        table.session.play(line)
    assert table.session.game == game
    return refusal.value


def offers(before, line):
    return [choice.line for choice in unclear(before, line).choices]


LOOSE = [
    (MAP, "unit CP (30) 0707", "unit cp 0707"),
    (MAP, "unit laser (20) 0505", "unit laser 0505 sp 20"),
    (MAP, "unit Howitzer [12] 0303", "unit hwz 0303"),
    (MAP, "unit GEVs 8 Mark V", "unit 8 gev, mk5"),
    (MAP, "unit GEV 8 MK5", "unit 8 gev, mk5"),
    (MAP, "unit Heavy Tanks 4 Command Post", "unit 4 hvy, cp"),
    (MAP, "unit infantry 6 heavy tank", "unit 6 inf, hvy"),
    (MAP, "unit HVY x4", "unit 4 hvy"),
    (MAP, "unit mk5 2 missile tanks", "unit mk5, 2 msl"),
    (MAP, "terrain 2. forest 0505", "terrain forest 0505"),
    (MAP, "unit hvy (2) gev", "unit 2 hvy, gev"),
    (MAP, "unit 2 Infantry units 0505", "unit 2 inf 0505"),
    (MAP, "unit 6 strength points of infantry 0505", "unit 6 inf 0505"),
    (MAP, "unit lt 0304/0403/0404.", "unit lt 0304 0403 0404"),
    (MAP, "unit HVY: 0401, 0402, GEV: 0403", "unit hvy 0401 0402; gev 0403"),
    (MAP, "unit hvy in hex 0401, a gev (0402)", "unit hvy 0401; gev 0402"),
    (MAP, "unit hvy 0505 #1 platoon", "unit hvy 0505"),
    (MAP, "unit Ogre Mk III called Loki", "unit mk3 as Loki"),
    (MAP, "unit building as Radio Tower", 'unit building as "Radio Tower"'),
    (MAP, "side North American Combine", 'side "North American Combine"'),
    (MAP, "terrain lake: 0504/0505.", "terrain water 0504 0505"),
    (MAP, "terrain 0505 woods", "terrain forest 0505"),
    (MAP, "t road 1008 to 1208", "terrain road 1008 1108 1208"),
    (TANKS, "move 0712 -> 0713", "move hvy1 0713"),
    (TANKS, "move hvy1 from 0712 to 0713.", "move hvy1 0713"),
    (TANKS, "move hvy1: 713", "move hvy1 0713"),
    (TANKS, "move hvy1 gev1 0606 0607", "move hvy1 gev1 0607"),
    (ODIN, "set Odin treads - 39", "set Odin treads 21"),
    (ODIN, "set Odin 2 AP lost 9 treads", "set Odin ap 10 treads 51"),
    (ODIN, "set Odin 2 AP and 9 treads lost", "set Odin ap 10 treads 51"),
    (SHOTS, "11,", "11"),
    (SHOTS, "1011", "10 11"),
    (SHOTS, "10 #2", "10"),
    (SHOTS, "10 (4, 6)", "10"),
    (SHOTS, "10 = (4+6)", "10"),
    (SHOTS, "@Bob 2 rolled 2d6: (3+4) = 7", "7"),
    (SHOTS, "@Ann 🎲 **Result:** 2d6 (3, 4) **Total:** 7", "7"),
    (SHOTS, "🎲 Ann Request: `[2d6]` Roll: `[5, 3]` Result: `8`", "8"),
    (FLYING, "f Thor's main battery & 2 secondaries", "f Thor main 2 secondary"),
    (FLYING, "f main Thor", "f Thor main"),
    (FLYING, "f Thor all", "f Thor"),
    (FLYING, "f all of the GEVs", "f gev1 gev2"),
    (FLYING, "f gev all", "f gev1 gev2"),
    (FLYING, "f gevs", "f gev1 gev2"),
    (FLYING, "f hvy all gev", "f hvy1 gev1 gev2"),
    (FLYING, "f 3 gev needs 11", "f 3 gev, 1 needs 11"),
    (FLYING, "2 gevs and a missile tank shoot", "f 2 gev msl"),
    (FLYING, "the howitzer fires at 4", "f hwz at 4"),
    (FLYING, "Thor fires 2 missiles", "f Thor 2 missile"),
    (FLYING, "d6 4", "d 6 4"),
    (FLYING, "d18", "d 18"),
    (FLYING, "d 310", "d 3 10"),
    (FLYING, "d at 0712 9", "d at 0712 = 9"),
    ([*FLYING, "f Thor gev1"], "hold all Thor", "hold Thor"),
    ([*FLYING, "f gev1"], "hold fire", "hold"),
    (BLAST, "caught 2: mk3 /off /off", "caught 2: mk3 /off"),
    (BLAST, "c 3: hvy swamp", "c 3: hvy/s"),
    (BLAST, "c hvy at 3 town", "c 3: hvy/t"),
    (BLAST, "c hvy at 3 forest at 4", "c 3: hvy 4: forest"),
    (BLAST, "c hvy/f at 3 in town", "c 3: hvy/t"),
    (BLAST, "c 3: hvy disabled", "c 3: hvy/d"),
    (BLAST, "c 2: hvy / forest", "c 2: hvy/f"),
    (BLAST, "c 2: gev #2 3: hvy", "c 2: gev 3: hvy"),
    (SIDES, "order blue before red", "order blue red"),
    (SIDES, "order red after blue", "order blue red"),
    (SIDES, "end turn", "turn"),
    (SIDES, "launch 7, 8 and 10 hexes", "l 7, 8, 10"),
    (CRAWLER, "launch mcrl1 at cp1", "launch mcrl1 to 1010"),
]


@pytest.mark.parametrize(("before", "line", "meant"), LOOSE, ids=[row[1] for row in LOOSE])
def test_a_loose_line_is_not_played_and_what_was_meant_is_offered(before, line, meant):
    assert outcome(before, meant) in [outcome(before, offer) for offer in offers(before, line)]


@pytest.mark.parametrize(
    ("before", "line", "first"),
    [
        (SHOTS, "3 2d6 5 10 6", "5 10 6"),
        (SHOTS, "2 2d6 7 8", "7 8"),
        (SHOTS, "4x 2d6: 5 10 6 3", "5 10 6 3"),
        (SHOTS, "3#2d6 7 8 9", "7 8 9"),
        (SHOTS, "Sam Roll: [4, 5] Result: 9", "9"),
        (SHOTS, "Ann rolled 2d6 (3, 4) = 7", "7"),
        (MAP, "unit five extra squads of infantry", "unit 5 inf"),
        (MAP, "unit 3 more heavy tanks", "unit 3 hvy"),
        (MAP, "unit two fresh howitzers", "unit 2 hwz"),
        (MAP, "unit CP (30) 0707", "unit cp 0707"),
        (MAP, "unit CP (30)", "unit cp"),
        (MAP, "unit Howitzer [12] 0303", "unit hwz 0303"),
        (MAP, "unit hvy (2) 0505", "unit 2 hvy 0505"),
        (MAP, "unit infantry (30)", "unit 30 inf"),
        (TANKS, "move hvy1 gev1 0606 0607", "move hvy1 to 0606, gev1 to 0607"),
        ([*TANKS, "set hvy1 disabled"], "set all ready", "ready all"),
        (FLYING, "fire the howitzer", "fire hwz"),
        (FLYING, "fire gve", "fire gev"),
    ],
)
def test_the_likeliest_line_is_offered_first(before, line, first):
    assert offers(before, line)[0] == first


@pytest.mark.parametrize(
    ("before", "line", "junk"),
    [(MAP, "unit HVY x4", "points"), (MAP, "unit 2 x 3 inf", "23"), (SHOTS, "10.5", "5 10")],
)
def test_no_offer_makes_up_a_figure_or_reorders_dice(before, line, junk):
    assert not [offer for offer in offers(before, line) if junk in offer]


def test_an_offer_does_not_hide_a_signpost():
    assert "`aim mcrl1` finds the best targets" in unclear(CRAWLER, "where should red aim?").question


@pytest.mark.parametrize(
    ("before", "line", "account", "keeps"),
    [
        (MAP, "unit CP (30) 0707", "without `(30)`", False),
        (MAP, "unit hvy (0505)", "without `(0505)`", False),
        (MAP, "unit mk5 (as Loki)", "without `(as Loki)`", False),
        (FLYING, "fire gev1 (Thor)", "without `(Thor)`", False),
        (FLYING, "fire Thorn", "`Thorn` as `thor`", False),
        (SHOTS, "7 Sam Roll: [4, 5]", "without `7 Sam`", False),
        (SHOTS, "10 311", "", False),
        (SHOTS, "Sam Roll: [4, 5]", "without `Sam`", True),
        (FLYING, "fire the howitzer", "without `the`", True),
        (FLYING, "d18", "", True),
    ],
)
def test_a_repair_that_loses_or_changes_a_number_or_name_does_not_keep_the_meaning(before, line, account, keeps):
    game = Table(*before).session.game
    with pytest.raises(Malformed) as malformed:
        readings(game, line)
    found = repairs(game, line, malformed.value.position)
    assert next(each for each in found if each.account == account).keeps_its_meaning == keeps


@pytest.mark.parametrize("lines", [["# 10", "Details:[2d6 (6 4)]"], ["Roll: [6, 5] # gev", "Roll: [3, 4]", "Total: 7"]])
def test_lines_are_not_joined_if_a_comment_would_swallow_some(lines):
    assert not is_one_rollers_message(Table(*SHOTS).session.game, lines)


def test_a_rollers_label_is_not_a_unit_of_that_name():
    before, message = ["unit gev as total", *SHOTS], ["Result: 2d6 (3, 5)", "Total: 8"]
    assert is_one_rollers_message(Table(*before).session.game, message)
    assert outcome([*before, message[0]], message[1])[:2] == outcome(before, message[0])[:2]


TWO_MEANINGS = [
    (ODIN, "set Odin secondary 2 destroyed", "set Odin secondary 4", "set Odin secondary 2 left, destroyed"),
    (ODIN, "set Odin -9 treads and 2 AP", "set Odin treads 51 ap 10", "set Odin treads 51 ap 2"),
    (ODIN, "set Odin treads -5, main 1, ap 3", "set Odin treads 55 main 1 ap 9", "set Odin treads 55 main 1 ap 3"),
    (
        ODIN,
        "set Odin lost 9 treads, 2 AP and 1 main left",
        "set Odin treads 51 ap 10 main 1",
        "set Odin treads 51 ap 2 main 1",
    ),
    (ODIN, "set Odin lost 2 main destroyed", "set Odin main 0", "set Odin main -2, destroyed"),
    (SHOTS, "[2][4] and [4][3]", "6 7", "2 4 4 3"),
    (SHOTS, "6,6 5,4", "12 9", "6 6 5 4"),
    (SHOTS, "[6, 5] [11]", "11", "11 11"),
    (SHOTS, "2d6 (6, 5) (11)", "11", "11 11"),
    (MAP, "unit 5 Light Tanks 15 points", "unit 5 lt points 3 each", "unit 5 lt points 15 each"),
    (MAP, "unit 4 gev (24 pts)", "unit 4 gev points 6 each", "unit 4 gev points 24 each"),
    (MAP, "unit 6 LT GEV", "unit 6 lgev", "unit 6 lt, gev"),
    (MAP, "unit 2 MSL CRL", "unit 2 mcrl", "unit 2 msl, crl"),
    (MAP, "unit 2 marine infantry", "unit 2 mar", "unit 2 mar, inf"),
    *(
        (MAP, f"unit 4 {tanks} 0505 0606", "unit 2 hvy 0505; 2 hvy 0606", "unit 4 hvy 0505; 4 hvy 0606")
        for tanks in ("hvy", "heavies", "Heavy Tanks")
    ),
    (MAP, "unit 2 hvy and 2 gev, disabled", "unit 2 hvy disabled; 2 gev disabled", "unit 2 hvy; 2 gev disabled"),
    (
        MAP,
        "unit hvy 0505 and gev 0606 hidden",
        "unit hvy 0505 hidden; gev 0606 hidden",
        "unit hvy 0505; gev 0606 hidden",
    ),
    (MAP, "unit gev 2015, hvy 2016 hidden", "unit gev 2015 hidden; hvy 2016 hidden", "unit gev 2015; hvy 2016 hidden"),
    (MAP, "unit 0105: hwz, hvy", "unit hwz 0105; hvy 0105", "unit hwz 0105; hvy"),
]


@pytest.mark.parametrize(("before", "line", "one", "other"), TWO_MEANINGS, ids=[row[1] for row in TWO_MEANINGS])
def test_a_line_with_two_meanings_is_asked_about(before, line, one, other):
    question = unclear(before, line)
    found = [outcome(before, choice.line) for choice in question.choices]
    assert isinstance(question, Ambiguous) and len(found) == 2
    assert outcome(before, one) in found and outcome(before, other) in found


@pytest.mark.parametrize(
    ("before", "terse", "long"),
    [
        ([], "l9 2gev 5inf msl hwz", "launch 9 fire 2 gev, 5 inf, 1 msl, 1 hwz"),
        (MAP, "u gev 2015, cp 2016 points 30", "unit gev 2015; cp 2016 points 30"),
        (FLYING, "two needs 11", "fire 2 needs 11"),
        ([], "u 2lt gev", "unit 2 light tanks, 1 gev"),
        ([], "u mk5 2 gev", "unit 1 mk5, 2 gev"),
        (BLAST, "c 1:hvy/f 2inf 2:town", "caught hvy at 1 in forest, 2 inf at 1, town at 2"),
    ],
)
def test_a_terse_line_is_played(before, terse, long):
    assert outcome(before, terse) == outcome(before, long)


def test_a_scripts_answers_give_the_question_and_the_suggestions():
    lines = {
        "unit five extra squads of infantry": (False, ["unit 5 inf"]),
        "unit 6 LT GEV": (True, ["unit 6 lt; gev", "unit 6 lgev"]),
        "Sam Roll: [4, 5] Result: 9": (False, ["9"]),
        "6,6 5,4": (True, ["6 6 5 4", "6+6 5+4"]),
        "set Odin secondary 2 destroyed": (True, ["set Odin secondary 2 left, destroyed", "set Odin secondary -2"]),
    }
    for line, (is_ambiguous, suggestions) in lines.items():
        *played, refused = replies(fizzle("run", "--json", "-", stdin="\n".join([*ODIN, *SHOTS, line])))
        assert [(reply["ok"], reply["ambiguous"], reply["suggestions"]) for reply in played] == [(True, None, [])] * 3
        assert (refused["ok"], bool(refused["ambiguous"]), refused["suggestions"]) == (False, is_ambiguous, suggestions)


@pytest.mark.parametrize(
    "message", [["Result: 2d6 (6, 5)", "Total: 11"], ["Roll: [6, 5]", "Result: 11"], ["2d6 (6, 5)", "= 11"]]
)
def test_a_rollers_message_of_two_lines_is_one_roll(message):
    assert is_one_rollers_message(Table(*SHOTS).session.game, message)
    for lines in (message, [" ".join(message)]):
        steps = Table(*SHOTS, *lines).session.record.steps
        assert [roll.total for step in steps for roll in step.rolls] == [11]


@pytest.mark.parametrize("note", ["replay in #club-games, bring maps", "table # 2; then lunch", 'he said "hold'])
def test_a_note_is_kept_whole(note):
    assert Table(f"note {note}").session.record.steps[-1].text == f"note {note}"


@pytest.mark.parametrize("name", ["from", "early", "safest", "with"])
def test_a_crawler_whose_name_is_a_word_can_follow_its_own_advice(name):
    before = ["map gev", "side red", f"unit mcrl 0110 as {name}", "side blue", "unit cp 1010 points 30"]
    advice = Table(*before, f"aim {name}").said
    lines = re.findall(r"`((?:plan|launch) [^`]+)`", advice)
    assert lines, advice
    for line in lines:
        Table(*before, line)


def test_the_queue_is_told_in_the_order_of_rolling():
    table = Table("l 8", "f mk3 missile hwz")
    assert table.said.index("issile") < table.said.index("Howitzer")
    assert table.shots() == ["mk3-1", "hwz1"]


def test_no_offer_runs_two_numbers_into_one():
    refusal = Table().refuse("unit 1st Company: 4 heavy tanks; 2nd Company: 4 missile tanks")
    assert "`unit 4 hvy" in refusal
    assert "14" not in refusal


def test_a_unit_is_not_made_a_side_by_a_shooter_called_order():
    assert "is a unit" in Table("unit hvy as Order", "unit gev", "l 9").refuse("order gev1")


def test_hidden_is_not_taken_for_a_name():
    assert "To hide a unit" in Table().refuse("unit hvy 0505 as hidden")


def test_no_offer_drops_a_not():
    assert "`set hvy1 hidden`" not in Table("unit hvy").refuse("set hvy1 not hidden")
