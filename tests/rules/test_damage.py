import pytest

from support import rulebook
from support.play import DICE_FOR, Table, blast


def first_attack(table, name):
    """X, the column that it must roll on, or None."""
    if table.pending and table.pending["subject"] == name:
        return table.pending["odds"]
    return "X" if table.unit(name)["state"] == "destroyed" else None


@pytest.mark.parametrize("outcome", ["full", "reduced"])
@pytest.mark.parametrize("code", [*rulebook.UNITS, "mk3"])
def test_each_cell_of_the_blast_table_in_each_terrain_on_the_map_and_off_it(outcome, code):
    row = rulebook.UNITS[code][4] if code in rulebook.UNITS else "hard"
    for terrain in rulebook.TERRAINS:
        for distance in range(8):
            effective = distance * (2 if outcome == "reduced" else 1) + rulebook.cover(code, terrain)
            expected = rulebook.cell(row, effective if distance else 0)
            hex_ = f"10{10 + distance}"
            placed = blast(outcome, f"terrain {terrain} {hex_}", f"unit {code} {hex_} as It")
            caught = Table(f"unit {code} as It", "l 9", "d", DICE_FOR[outcome], f"caught It at {distance} in {terrain}")
            assert first_attack(placed, "It") == first_attack(caught, "It") == expected, (terrain, distance)


@pytest.mark.parametrize(("points", "row"), [(1, "hard"), (20, "hard"), (21, "21-50"), (50, "21-50"), (51, "over 50")])
@pytest.mark.parametrize("distance", range(1, 7))
def test_a_buildings_row_and_rolls_follow_its_sp(points, row, distance):
    odds = rulebook.cell(row, distance)
    table = blast("full", f"unit building 10{10 + distance} sp {points}")
    assert table.drain("damage", 6, "odds") == ([odds] * ((points + 4) // 5) if odds else [])
    assert (table.unit("building1")["sp"], table.unit("building1")["state"]) == (
        (0, "destroyed") if odds else (points, "ready")
    )


@pytest.mark.parametrize(("outcome", "factor"), [("full", 1), ("reduced", 2)])
@pytest.mark.parametrize("distance", range(1, 8))
@pytest.mark.parametrize(("ground", "row"), [("town", "terrain"), ("forest", "terrain"), ("road", "hard")])
def test_each_cell_for_terrain_and_routes(outcome, factor, distance, ground, row):
    hex_, odds = f"10{10 + distance}", rulebook.cell(row, distance * factor)
    table = blast(outcome, f"terrain {ground} {hex_}")
    assert table.drain("damage", 6, "subject", "odds") == ([] if odds in ("X", None) else [(hex_, odds)])
    if ground == "road":
        assert table.hex(hex_)[2] == ("cut" if odds else "intact")
    else:
        assert table.hex(hex_)[0] == ("rubble" if odds else ground)


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize("column", rulebook.COMBAT)
def test_each_cell_of_the_combat_table(column, face):
    # No blast reads 3-1, so the row is changed to reach every column.
    table = blast("full", f'rule blast.D3 = "{column}"', "unit hvy 1011").play(str(face))
    result = rulebook.COMBAT[column][face - 1]
    assert table.unit("hvy1")["state"] == {"NE": "ready", "D": "disabled", "X": "destroyed"}[result]


@pytest.mark.parametrize(
    ("setup", "dice", "field", "expected"),
    [
        (["unit hvy 1012 as It", "set It disabled"], "2", "state", "destroyed"),
        (["unit train 1012 as It"], "2", "state", "ready"),
        (["unit train 1012 as It"], "4", "state", "destroyed"),
        (["unit 3 inf 1012 as It"], "1 2 4", "squads", 1),
        (["unit 2 inf 1012 as It"], "2 2", "state", "destroyed"),
        (["unit laser 1011 as It"], "2 4 4 1", "sp", 10),
    ],
)
def test_what_d_and_x_do(setup, dice, field, expected):
    assert blast("full", *setup).play(dice).unit("It")[field] == expected


def test_a_mark_five_takes_38_rolls_in_order():
    parts = blast("full", "unit mk5 1011").drain("damage", 2, "part")
    assert parts == ["main"] * 2 + ["secondary"] * 6 + ["ap"] * 12 + ["missile"] * 6 + ["treads"] * 12


def test_a_rack_takes_an_internal_missile_and_a_stripped_ogre_is_destroyed():
    table = blast("full", "unit mk4 1011 as Thor")
    table.drain("damage", 6, "part")
    thor = table.unit("Thor")
    assert [thor[column] for column in rulebook.OGRE_COLUMNS] == [0, 0, 0, 0, 0, 12, 0]
    assert thor["state"] == "destroyed"


def test_rolls_go_by_distance_then_hex_then_units_terrain_and_route():
    setup = ["terrain forest 1012", "terrain road 1012 1011", "unit hvy 1012, lt 1009, gev 1008, hvy 1011, msl 1009"]
    assert blast("reduced", *setup).drain("damage", 1, "subject", "part") == [
        ("lt1", None),
        ("msl1", None),
        ("hvy2", None),
        ("1011", "route"),
        ("gev1", None),
        ("1012", "terrain"),
    ]


def test_cover_is_read_before_the_blast_and_a_bridge_keeps_a_unit_dry():
    assert blast("full", "terrain town 1011", "unit hvy 1011").pending["odds"] == "1-1"
    assert blast("full", "terrain water 1011", "terrain bridge 1011", "unit shvy 1011").pending["odds"] == "4-1"


def test_a_damaged_town_turns_to_rubble_and_cuts_its_route():
    assert blast("full", "terrain town 1014").play("1").hex("1014") == ("town", True, None)
    table = blast("full", "terrain town 1014", "terrain damaged 1014", "terrain road 1014")
    assert table.play("1").hex("1014") == ("rubble", False, "cut")


def test_a_route_cut_by_its_terrain_is_not_rolled_for():
    table = blast("full", 'rule blast.terrain = "4-1"', "terrain town 1011", "terrain road 1011").play("6 3")
    assert (table.pending, table.unused) == (None, [3])


@pytest.mark.parametrize(
    ("unit", "terrain", "odds"),
    [
        ("hwz", "clear", "3-1"),
        ("gev", "forest", "1-1"),
        ("hvy", "clear", "1-1"),
        ("hvy", "town", "1-2"),
        ("shvy", "clear", "1-2"),
        ("shvy", "town", None),
        ("truck", "clear", "3-1"),
        ("hovertruck", "town", "1-1"),
        ("cp", "town", "3-1"),
        ("mcp", "forest", "X"),
        ("1 inf", "clear", "3-1"),
        ("1 inf", "town", "1-1"),
        ("2 inf", "swamp", "1-2"),
        ("3 inf", "small-crater", "1-2"),
        ("3 inf", "town", None),
        ("2 inf", "water", "1-1"),
        ("2 mar", "water", "1-2"),
        *((code, "clear", None) for code in ("mk3", "train", "building", "laser", "tower")),
    ],
)
def test_spillover_odds(unit, terrain, odds):
    assert first_attack(blast("second_stage", f"terrain {terrain} 1010", f"unit {unit} 1010 as It"), "It") == odds


@pytest.mark.parametrize("face", range(1, 7))
def test_spillover_is_one_step_weaker_and_the_hex_takes_one_roll(face):
    table = blast("second_stage", "terrain forest 1010", "terrain road 1010", "unit hvy 1010, inf 1010, gev 1011")
    assert table.drain("damage", face, "subject", "odds") == [("hvy1", "1-1"), ("inf1", "1-1"), ("1010", "1-1")]
    assert table.unit("hvy1")["state"] == ("disabled" if face >= 5 else "ready")
    assert table.unit("inf1")["squads"] == (0 if face >= 5 else 1)
    assert (
        table.hex("1010")
        == [("forest", False, "intact"), ("forest", True, "cut"), ("rubble", False, "cut")][(face - 1) // 2]
    )


def test_a_d_cuts_a_bare_route_in_a_second_stage_failure():
    assert blast("second_stage", "terrain road 1010").play("3").hex("1010")[2] == "cut"


def test_caught_infantry_form_counters_in_a_second_stage_failure():
    table = Table("launch 9", "d", "3 6", "caught 4 inf at 0")
    assert table.drain("damage", 6, "odds") == ["1-1", "3-1"]
    assert sum(unit["squads"] for unit in table.json["units"]) == 2


def test_caught_draws_on_the_roster_once_and_goes_before_the_next_missile():
    table = Table(
        "launch 9", "launch 9", "fire 2 hvy", "2 2", "d", "12", "n", "fire gev", "caught hvy at 3", "caught 2 hvy at 2"
    )
    assert table.drain("damage", 1, "subject", "odds") == [("hvy2", "2-1"), ("hvy3", "2-1"), ("hvy1", "1-1")]
    assert table.pending["subject"] == "gev1"
    assert "already" in table.refuse("caught hvy1 at 1")


def test_caught_terrain_ends_on_the_checklist():
    table = Table("launch 9", "d", "12", "caught town at 4, road at 1", "4 1")
    assert "road at distance 1: road cut" in table.said and "town at distance 4: damaged" in table.said
    assert "Nothing has detonated" in table.play("turn").refuse("caught hvy at 1")


def test_skip_leaves_a_whole_unit_or_everything_to_the_table():
    table = blast("full", "unit mk5 1011 as Thor, hvy 1012, lt 1013").play("skip")
    assert table.pending["subject"] == "hvy1"
    assert "Roll at the table: 2-1 on Thor in 1011" in table.play("skip all").said
    assert table.pending is None


def test_each_roll_shows_its_working_and_a_checklist_ends_it():
    said = blast("reduced", "terrain forest 1011", "unit hvy 1011, gev 1009").play("3").said
    assert "Heavy Tank in 1011 (hvy1) at 1, doubled to 2, +1 forest = 3: 1-1" in said
    assert said.splitlines()[-4:] == [
        "Remove: GEV in 1009 (gev1).",
        "Flip to disabled: Heavy Tank in 1011 (hvy1).",
        "Place small crater: 1010.",
        "Place rubble: 1011.",
    ]


@pytest.mark.parametrize("line", ["map gev", "l mcrl1 to 0102"])
def test_a_new_map_or_a_route_must_wait_for_the_damage_rolls(line):
    assert "undo" in blast("full", "unit hvy 1011, mcrl 0101").refuse(line)


@pytest.mark.parametrize("caught", ["town", "road", "town, road"])
def test_without_a_map_the_hex_of_a_second_stage_failure_takes_its_one_roll_when_caught(caught):
    table = Table("terrain town 0712", "terrain road 0712", "launch 9", "d at 0712", "3 6")
    assert table.pending is None
    assert table.play(f"caught {caught} at 0").drain("damage", 3, "subject", "odds") == [("0712", "1-1")]
    assert table.hex("0712") == ("town", True, "cut")
    assert "already" in table.refuse("caught town at 0")


def test_a_forest_with_no_hex_takes_the_second_stage_roll_too():
    assert "forest at distance 0: rubble" in Table("launch 9", "d", "3 6", "caught forest at 0", "5").said


def test_without_a_map_units_in_the_hex_are_pointed_out_and_left_to_caught():
    table = Table("unit hvy 0712", "launch 9", "d at 0712", "12")
    assert "`caught hvy1 at 0`" in table.said and table.unit("hvy1")["state"] == "ready"
    assert table.play("caught hvy1 at 0").unit("hvy1")["state"] == "destroyed"


@pytest.mark.parametrize(("strength", "state", "odds"), [(5, "disabled", []), (4, "ready", ["4-1"])])
def test_five_to_one_needs_no_roll(strength, state, odds):
    table = blast("second_stage", f"rule second_stage.spillover = {strength}", "unit hwz 1010")
    assert (table.drain("damage", 1, "odds"), table.unit("hwz1")["state"]) == (odds, state)
