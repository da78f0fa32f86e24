import pytest

from fizzle.core.language.catalogue import GROUPS
from fizzle.core.language.completion import complete
from fizzle.core.model.record import Entry
from fizzle.core.previews import preview
from fizzle.core.views.prompt import prompt
from support.play import Table

WORKED_SHOTS = ["gev1", "gev2", "inf1", "inf2", "inf3", "inf4", "inf5", "msl1", "hwz1"]


@pytest.mark.parametrize(
    "line",
    [
        "fire 2 GEVs, 5 squads of INF, 1 missile tank, and 1 HWZ",
        "F 2gev;5inf;msl;hwz  # and a comment",
        "fire\t2x gev\u00a05 x infantry squads, Missile Tank and howitzer",
    ],
)
def test_shots_as_people_type_them(line):
    assert Table("launch 9", line).shots() == WORKED_SHOTS


@pytest.mark.parametrize(
    ("words", "types"),
    [
        ("laser, tower", ["laser", "tower"]),
        ("laser tower", ["tower"]),
        ("light gev, light tank, gev", ["lgev", "lt", "gev"]),
        ("mobile howitzer and command post", ["mhwz", "cp"]),
        ("Mark V, ogre mk3, mark iii-b", ["mk5", "mk3", "mk3b"]),
        ("Doppelsöldner, heavy weapons team, heavy", ["doppelsoldner", "hwt", "hvy"]),
        ("2 main batteries", ["main", "main"]),
    ],
)
def test_full_names_never_cross_a_comma(words, types):
    assert [unit["type"] for unit in Table(f"unit {words}").json["units"]] == types


def test_a_weapon_belongs_to_the_ogre_just_before_it():
    table = Table("unit mk3 as “Big #1”", "launch 9", 'fire "big #1" missile 1 main, loose main, missile tank')
    assert table.shots("subject", "part") == [
        ("Big #1", "missile"),
        ("Big #1", "main"),
        ("main1", None),
        ("msl1", None),
    ]


@pytest.mark.parametrize("dice", ["11", "5+6", "5 + 6", "dice 11"])
def test_dice_as_people_type_them(dice):
    assert Table("launch 9", "fire gev", dice).missile()["fizzle_number"] == 4


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("7+3", "cannot show 7"),
        ("1+2+3", "3 dice"),
        ("13", "cannot show 13"),
        ("1", "cannot show 1"),
        ("12 13", "cannot show 13"),
        ("5 5 5", "3 numbers"),
    ],
)
def test_impossible_dice_are_refused_with_the_cause(dice, cause):
    assert cause in Table("launch 9", "fire 2 gev").refuse(dice)


def test_a_line_keeps_to_one_kind_of_roll():
    table = Table("launch 9", "fire gev")
    assert "`4+6`" in table.refuse("4 6")
    assert "2 numbers" in table.play("12").refuse("6 9")
    assert "2d6 cannot show 13" in table.play("6").refuse("18 13")


def test_two_small_numbers_taken_as_two_shots_say_so():
    assert "`4+6`" in Table("launch 9", "fire 3 gev", "4 6").said
    assert "+" not in Table("launch 9", "fire 3 gev", "4 7").said


@pytest.mark.parametrize("name", ["gev", "Tower", "all", "forest", "12", "2gev", '"at"', '""', "main"])
def test_a_name_cannot_be_a_type_keyword_or_number(name):
    assert "name" in Table().refuse(f"unit hvy as {name}")


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("lanch 9", "`launch`"),
        ("fire gve", "`gev`"),
        ("hold hvy2", "hvy1"),
        ("in forrest", "`forest`"),
        ("y", "`fire`"),
        ("7", "`fire`"),
        ('unit hvy as "Bob', "not closed"),
        ("note \x1b[2J", "control character"),
        ("open other", "app"),
    ],
)
def test_a_refusal_shows_the_way_out(line, way_out):
    assert way_out in Table("unit hvy", "launch 9").refuse(line)


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("note " + "x" * 1996, "2,000 characters"),
        ("unit hvy as " + "x" * 41, "40 characters"),
        ("unit 201x gev", "200"),
        ("unit " + ", ".join(["200 gev"] * 11), "2,000 units"),
        ("map 100x5", "99"),
        ("unit building sp 1000", "999"),
        ("launch 0101 to 0102 via " + "9999 0101 " * 5, "1,000 hexes"),
        ("fire " + "200 needs 12 " * 101, "20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_each_limit_is_refused_by_name(line, limit):
    assert f"at most {limit}" in Table("map 99x99 odd", "launch 9", "note " + "x" * 1995, "unit 200 lt").refuse(line)


def test_a_game_holds_fifty_thousand_lines():
    table = Table("note one")
    for _ in range(49_998):
        table.session.record.add(Entry("play", table.session.record.entries[0].steps))
    assert "50,000 lines" in table.play("note the last", "status").refuse("note one more")
    assert "Taken back: `note the last`" in table.play("undo").said
    assert "Restored" in table.play("redo").said


def test_questions_change_nothing():
    table = Table(
        "launch 9", "fire hvy", "status", "help", "help fire", "help tables", "odds", "units", "rules", "look 0101"
    )
    assert len(table.session.record.entries) == 2


@pytest.mark.parametrize(
    "command", [command for group in GROUPS for command in group.verbs], ids=lambda each: each.name
)
def test_help_shows_every_form_of_each_command(command):
    said = Table(f"help {command.name}").said
    assert all(f"`{form}`" in said for form in command.forms)


@pytest.mark.parametrize(
    ("typed", "completed"),
    [("lau", "launch"), ("f 2 sh", "f 2 shvy"), ("move th", "move thor"), ("d", None), ("f gev", None)],
)
def test_completion(typed, completed):
    assert complete(Table("unit mk5 as Thor").session.game, typed) == completed


def test_a_preview_says_who_gets_which_number_and_spends_none_of_the_apps_dice():
    table, twin = Table("launch 9", "fire 3 hvy"), Table("launch 9", "fire 3 hvy")
    assert preview(table.session.record, "10 11 4").text == "hvy1: 10 near miss · hvy2: 11 hit · unused: 4"
    preview(table.session.record, "roll all")
    assert table.play("roll all").said == twin.play("roll all").said


def test_prompts_point_to_what_is_easily_missed():
    assert "at 0712" in prompt(Table("launch 9", "d").session.game).examples
    assert "`at`" in prompt(Table("map gev", "launch 9", "d").session.game).text
    assert "c 0: town" in prompt(Table("launch 9", "launch 9", "d", "3 6").session.game).examples
