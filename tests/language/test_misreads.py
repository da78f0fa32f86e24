"""Lines that could be taken for something else: each is read as meant, refused, or taken with its doubt made plain."""

import pytest

from fizzle.core.commands.requests import Export
from fizzle.core.errors import Refusal
from fizzle.core.model.record import Record
from fizzle.core.previews import preview
from fizzle.core.referee import rule_on
from support.play import Table

ROSTER = ["unit 2 gev, hvy, mk5 as Thor", "l 9"]
BATTERIES = ["Thor"] * 8


def played(lines):
    return Table(*lines.split(" ;; "))


def roster(table):
    return [
        (unit["type"], unit["hex"], *([unit["squads"]] if "squads" in unit else [])) for unit in table.json["units"]
    ]


@pytest.mark.parametrize(
    ("lines", "shots"),
    [
        ("f Thor main and secondary", BATTERIES),
        ("f Thor main, secondary", BATTERIES),
        ("f Thor's main battery & 2 secondaries", ["Thor"] * 4),
        ("f Thor main and hvy", ["Thor", "Thor", "hvy1"]),
        ("f Thor all missiles", ["Thor"] * 6),
        ("f Thor all", BATTERIES),
        ("f mk5 main", ["Thor"] * 2),
        ("f Mark V Ogre main", ["Thor"] * 2),
        ("f all gev", ["gev1", "gev2"]),
        ("f all of the GEVs", ["gev1", "gev2"]),
        ("f gev all", ["gev1", "gev2"]),
        ("f hvy all gev", ["hvy1", "gev1", "gev2"]),
        ("f all, Thor missile", ["gev1", "gev2", "hvy1", *BATTERIES, "Thor"]),
        ("f gev #2", ["gev2"]),
        ("f gev#2 hvy", ["gev2", "hvy1"]),
        ("f gev # 2", ["gev1"]),
        ("f 2 gev, 1 needs 11", ["gev1", "gev2", None]),
        ("f Thor gev1 ;; hold Thor all", ["gev1"]),
        ("f Thor gev1 ;; hold all Thor", ["gev1"]),
        ("f all ;; hold all gev", ["hvy1", *BATTERIES]),
        ("f all ;; hold Thor main and secondary", ["gev1", "gev2", "hvy1"]),
    ],
)
def test_shooters_are_those_meant_and_none_is_invented(lines, shots):
    table = Table(*ROSTER, *lines.split(" ;; "))
    assert (table.shots(), len(table.json["units"])) == (shots, 4)


@pytest.mark.parametrize("line", ["f gev #7", "hold #3", "undo #2"])
def test_a_hash_that_names_nothing_is_refused_in_the_app(line):
    with pytest.raises(Refusal, match="For a comment"):
        rule_on(Table(*ROSTER, "f hvy").session.record, line, lambda: 1)


def test_an_export_that_could_be_a_report_or_a_script_offers_both():
    refusal = Table(*ROSTER).refuse("export notes.txt")
    assert "`export report notes.txt`" in refusal and "`export script notes.txt`" in refusal


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("f 0105 hwz", "looks like a hex"),
        ("unit 505 hwz", "`0505`"),
        ("unit 4/2 hvy", "type"),
        ("unit 3/1 hvy", "Only infantry"),
        ("unit 3 hvy x4", "two counts"),
        ("unit hvy 0401-0403", "each hex"),
        ("unit 0105 hwz 0106", "type"),
        ("unit hvy G1-0401", "found `G1-0401`"),
        ("terrain forest town 0505", "two terrains"),
        ("terrain ridge 0505", "between hexes"),
        ("move hvy1 0505 ;; move hvy1 0712 to 0713", "is in 0505, not 0712"),
        ("d ;; 12 ;; caught Thor main at 1", "whole Ogre"),
        ("f hvy ;; 2d6 (4, 6) = 11", "make 10"),
        ("f hvy ;; 9 (4, 6)", "make 10"),
        ("f hvy ;; 3d6 (4, 6) = 10", "2 faces"),
        ("export game.json", "exports no JSON"),
        ("export script x.toml", "End it in .txt"),
    ],
)
def test_what_cannot_be_meant_is_refused(line, cause):
    *before, line = line.split(" ;; ")
    assert cause in Table(*ROSTER, *before).refuse(line)


@pytest.mark.parametrize(
    ("words", "units"),
    [
        ("0105 Howitzer", [("hwz", "0105")]),
        ("0105 hwz 0106 hvy", [("hwz", "0105"), ("hvy", "0106")]),
        ("0105: hwz, hvy; 0106: gev", [("hwz", "0105"), ("hvy", "0105"), ("gev", "0106")]),
        ("hvy 0104 0105 gev 0203", [("hvy", "0104"), ("hvy", "0105"), ("gev", "0203")]),
        ("2 marine infantry 0505", [("mar", "0505", 2)]),
        ("Mark V Ogre, Ogre Mk. III, Huscarl", [("mk5", None), ("mk3", None), ("mk5", None)]),
        ("Pikeman, Legionnaire, Ogre Vulcan", [("mk1", None), ("mk3", None), ("vulcan", None)]),
        ("HVY TANK, super-heavy tanks, laser turret", [("hvy", None), ("shvy", None), ("laser", None)]),
        ("2 Infantry units 0505, Marine Engineers 0506", [("inf", "0505", 2), ("mar", "0506", 1)]),
        ("Three howitzers", [("hwz", None)] * 3),
        ("HVY x4", [("hvy", None)] * 4),
        ("hvy (2) gev", [("hvy", None), ("hvy", None), ("gev", None)]),
        ("3/1 INF 0505", [("inf", "0505", 3)]),
        ("two 2/1 INF 0505", [("inf", "0505", 2)] * 2),
        ("3 str. Infantry 0505", [("inf", "0505", 3)]),
        ("6 strength points of infantry 0505", [("inf", "0505", 3)] * 2),
        ("marines 2 squads 0505", [("mar", "0505", 2)]),
        ("lt 0304/0403/0404.", [("lt", "0304"), ("lt", "0403"), ("lt", "0404")]),
        ("HVY: 0401, 0402, GEV: 0403", [("hvy", "0401"), ("hvy", "0402"), ("gev", "0403")]),
        ("hvy in hex 0401, a gev (0402), lt G1-0403", [("hvy", "0401"), ("gev", "0402"), ("lt", "0403")]),
        ("hvy 0505 #1 platoon", [("hvy", "0505")]),
    ],
)
def test_forces_as_players_write_them(words, units):
    assert roster(Table("map G1", f"unit {words}")) == units


@pytest.mark.parametrize(
    ("words", "ground"),
    [
        ("river 0505", ("water", False, None)),
        ("lake: 0504/0505.", ("water", False, None)),
        ("0505 woods", ("forest", False, None)),
        ("craters 0505", ("crater", False, None)),
        ("damaged town 0505", ("town", True, None)),
        ("river bridge in hex 0505", ("water", False, "intact")),
    ],
)
def test_terrain_as_players_write_it(words, ground):
    assert Table(f"terrain {words}").hex("0505") == ground


@pytest.mark.parametrize(
    "words", ["0712-0713", "hvy1 0712 to 0713", "0712 -> 0713", "hvy1 from 0712 to 0713.", "hvy #1 → 0713", "hvy1: 713"]
)
def test_moves_as_players_write_them(words):
    assert roster(Table("unit hvy 0712", f"move {words}")) == [("hvy", "0713")]


@pytest.mark.parametrize(
    "dice",
    ["2d6 (4, 6) = 10", "4 + 6 = 10", "10 (4, 6)", "2d6: [4, 6]", "10 = (4+6)", "10.", "10 #2", "10#2", "4+6 #2"],
)
def test_a_dice_rollers_output_is_one_roll(dice):
    table = Table("l 9", "f 3 hvy", dice)
    assert (table.missile()["fizzle_number"], table.pending["subject"]) == (4, "hvy2")


def test_a_hash_before_a_digit_is_part_of_a_note_reason_or_name():
    assert "roll #14 was cocked" in played("note roll #14 was cocked # not this").said
    assert "(see #3)" in played("l 9 ;; adjust +1 see #3").said
    for name in ("Tank#1", "Tank #1"):
        assert played(f"unit hvy as {name} 0505 ;; set {name} disabled").unit(name)["hex"] == "0505"
    assert [each["status"] for each in played("l 9 ;; l 12 ;; scrub #2").json["missiles"]] == ["flying", "scrubbed"]
    assert played("#2 is a comment ;; l 9 #1 too ;; f hvy = 10 #2 ;; fix #1 5").missile()["fizzle_number"] == 3


@pytest.mark.parametrize(
    ("words", "form", "name"),
    [
        ("fri #2.md", "report", "fri #2.md"),
        ("club.toml", "rules", "club.toml"),
        ("script.txt", "script", "script.txt"),
        ("report v1.2", "report", "v1.2.md"),
        ('"my games/x"', "report", "my games/x.md"),
    ],
)
def test_an_export_is_what_its_name_suggests(words, form, name):
    assert rule_on(Record(), f"export {words}", lambda: 1).request == Export(form, name)


@pytest.mark.parametrize(
    "name", ["Vulcan", "Huscarl", "Three", "river", "turret", "Tank", "x4", "3/1", "A:B", "Jr.", "arm", "units", "a"]
)
def test_a_name_that_was_legal_stays_legal_and_wins_over_a_newer_word(name):
    table = Table(f"unit lt as {name}", "unit mk3 as Thor", f"move {name} 0505", "l 9", f"fire laser {name} hvy")
    assert table.shots() == ["laser1", name, "hvy1"]
    assert table.play("scrub", "l 9", f"fire Thor main {name}").shots() == ["Thor", name]


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        ("l 17 ;; f hvy ;; 6 +2", "two faces"),
        ("unit 2 gev ;; set gev1 disabled ;; l 9 ;; f 2 gev", "Taken as new: 1 GEV. Still disabled: gev1"),
        ("unit mk5 as Thor ;; l 9 ;; f Thor gev main = 2", "For a weapon of Thor"),
        ("l 9 ;; l 9 ;; adjust +1 M2 dented", "adjusts M1"),
        ("side red ;; side blue ;; side green", "new side"),
        ("unit hvy 0505, msl", "No hex is given to `msl`"),
    ],
)
def test_a_doubt_is_made_plain_in_the_preview_and_the_answer(lines, doubt):
    *before, line = lines.split(" ;; ")
    table = Table(*before)
    foreseen = preview(table.session.record, line)
    assert foreseen.is_in_doubt and doubt in foreseen.text and doubt in table.play(line).said


def test_the_shooters_of_a_line_are_counted_by_type_with_no_talk_of_the_roster():
    table = Table("unit gev", "set gev1 destroyed", "l 9")
    assert preview(table.session.record, "f 2 gev").text == "Queued, 2 shots: 2 GEVs (9 hexes out)."
    assert table.play("f 2 gev").said == "Queued, 2 shots: 2 GEVs (9 hexes out)."


@pytest.mark.parametrize(
    "line",
    ["unit Mark VII", "unit mk7", "unit militia", "unit hvt", "terrain fridge 0101", "set hvy1 red", "hold hvy2"],
)
def test_no_suggestion_is_made_that_could_be_wrong(line):
    assert "Did you mean" not in Table("unit hvy", "l 9", "f hvy1").refuse(line)


@pytest.mark.parametrize(
    ("lines", "reason", "states"),
    [
        (
            "l 9 ;; d ;; 11 ;; caught hvy at 3 ;; 3 ;; turn ;; set hvy1 ready ;; fix 2 6",
            "bring back hvy1",
            ["destroyed"],
        ),
        (
            "map gev ;; unit mk3 0505, gev 0505 ;; l 9 ;; d at 0503 ;; 3 12 ;; skip ;; fix 2 9",
            "skip gev1",
            ["ready"] * 2,
        ),
        ("l 9 ;; d ;; 11 ;; caught hvy at 3 ;; 1 ;; turn ;; l 9 ;; f hvy ;; fix 2 6", "add hvy2", ["destroyed"]),
        (
            "l 9 ;; d ;; 11 ;; caught building at 1 ;; 1 1 1 1 ;; set building1 sp 18 ;; fix 2 6",
            "write over",
            ["ready"],
        ),
        ("l 9 ;; d at 0505 ;; 3 2 ;; terrain town 0505 ;; fix 2 9", "write over 0505", []),
    ],
)
def test_a_fix_stops_before_a_line_that_would_now_do_something_else(lines, reason, states):
    table = played(lines)
    assert reason in table.said and [unit["state"] for unit in table.json["units"]] == states


@pytest.mark.parametrize(
    "lines", ["l 9 ;; d 12 ;; c 2: gev #2 3: hvy", "side red ;; turn #7 red", "l 9 2gev ;; 5 #2 7"]
)
def test_what_follows_a_hash_that_names_nothing_is_not_dropped_in_silence(lines):
    assert "is read as a comment" in played(lines).said


def test_a_rollers_count_of_rolls_is_no_roll():
    with pytest.raises(Refusal, match="only their totals"):
        rule_on(played("l 9 3gev").session.record, "3#2d6 7 8 9", lambda: 1)


def test_a_digit_in_a_players_name_is_no_roll():
    table = Table("l 9 3gev", "@Bob 2 rolled 2d6: (3+4) = 7")
    assert [roll.total for roll in table.session.record.steps[-1].rolls] == [7]
