"""Lines that could be taken for something else: each is read as meant, refused, or taken with its doubt made plain."""

import pytest

from fizzle.core.commands.requests import Export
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
        ("f Thor main and hvy", ["Thor", "Thor", "hvy1"]),
        ("f mk5 main", ["Thor"] * 2),
        ("f Mark V Ogre main", ["Thor"] * 2),
        ("f all gev", ["gev1", "gev2"]),
        ("f all, Thor missile", ["gev1", "gev2", "hvy1", *BATTERIES, "Thor"]),
        ("f gev #2", ["gev2"]),
        ("f gev#2 hvy", ["gev2", "hvy1"]),
        ("f gev # 2", ["gev1"]),
        ("f 2 gev, 1 needs 11", ["gev1", "gev2", None]),
        ("f all ;; hold all gev", ["hvy1", *BATTERIES]),
        ("f all ;; hold Thor main and secondary", ["gev1", "gev2", "hvy1"]),
    ],
)
def test_shooters_are_those_meant_and_none_is_invented(lines, shots):
    table = Table(*ROSTER, *lines.split(" ;; "))
    assert (table.shots(), len(table.json["units"])) == (shots, 4)


def test_an_export_that_could_be_a_report_or_a_script_offers_both():
    refusal = Table(*ROSTER).refuse("export notes.txt")
    assert "`export report notes.txt`" in refusal and "`export script notes.txt`" in refusal


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("unit 4/2 hvy", "type"),
        ("unit 0105 hwz 0106", "type"),
        ("unit hvy G1-0401", "needs a map"),
        ("terrain forest town 0505", "two terrains"),
        ("terrain ridge 0505", "between hexes"),
        ("move hvy1 0505 ;; move hvy1 0712 to 0713", "is in 0505, not 0712"),
        ("d ;; 12 ;; caught Thor main at 1", "whole Ogre"),
        ("f hvy ;; 2d6 (4, 6) = 11", "make 10"),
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
        ("hvy 0104 0105 gev 0203", [("hvy", "0104"), ("hvy", "0105"), ("gev", "0203")]),
        ("Mark V Ogre, Ogre Mk. III, Huscarl", [("mk5", None), ("mk3", None), ("mk5", None)]),
        ("Pikeman, Legionnaire, Ogre Vulcan", [("mk1", None), ("mk3", None), ("vulcan", None)]),
        ("HVY TANK, super-heavy tank, laser turret", [("hvy", None), ("shvy", None), ("laser", None)]),
        ("Three howitzers", [("hwz", None)] * 3),
        ("3/1 INF 0505", [("inf", "0505", 3)]),
        ("two 2/1 INF 0505", [("inf", "0505", 2)] * 2),
        ("marines 2 squads 0505", [("mar", "0505", 2)]),
    ],
)
def test_forces_as_players_write_them(words, units):
    assert roster(Table("map G1", f"unit {words}")) == units


@pytest.mark.parametrize(
    ("words", "ground"),
    [
        ("river 0505", ("water", False, None)),
        ("craters 0505", ("crater", False, None)),
        ("damaged town 0505", ("town", True, None)),
        ("river bridge 0505", ("water", False, "intact")),
    ],
)
def test_terrain_as_players_write_it(words, ground):
    assert Table(f"terrain {words}").hex("0505") == ground


@pytest.mark.parametrize("words", ["0712-0713", "hvy1 0712 to 0713", "hvy #1 to 0713.", "hvy1 713"])
def test_moves_as_players_write_them(words):
    assert roster(Table("unit hvy 0712", f"move {words}")) == [("hvy", "0713")]


@pytest.mark.parametrize(
    "dice",
    ["2d6 (4, 6) = 10", "4 + 6 = 10", "2d6: [4, 6]", "10.", "10 # 2"],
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
    assert played("#2 is a comment ;; l 9 # too ;; f hvy = 10 ;; fix #1 5").missile()["fizzle_number"] == 3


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
    "name", ["Vulcan", "Huscarl", "Three", "river", "Tank", "x4", "3/1", "A:B", "arm", "units", "a"]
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
        ("side red ;; side blue ;; side green", "new side"),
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
