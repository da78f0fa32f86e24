from support.play import Table


def column(table, field):
    return [unit.get(field) for unit in table.json["units"]]


def test_names_are_numbered_and_numbers_are_not_reused():
    table = Table("unit 2 gev, mk5", "remove gev2", "unit lt as gev4", "unit 2 gev", 'unit hvy as "Big Bob"')
    assert column(table, "name") == ["gev1", "mk5-1", "gev4", "gev3", "gev5", "Big Bob"]
    assert "taken" in table.refuse('unit hvy as "BIG bob"')


def test_infantry_come_in_counters_on_a_hex_and_in_squads_off_it():
    assert column(Table("unit 5 inf 0505", "unit 2 inf"), "squads") == [3, 2, 1, 1]


def test_moves_in_one_line_happen_together():
    table = Table("unit hvy 0101, gev 0101, lt 0102", "move 0101 0102 0102 0101")
    assert column(table, "hex") == ["0102", "0102", "0101"]
    assert "No unit stands" in table.refuse("move hvy1 0303 0909 0101")


def test_a_unit_with_nothing_left_is_destroyed_until_it_is_given_something():
    table = Table("unit 2 inf 0101", "set inf1 squads 0")
    assert table.unit("inf1")["state"] == "destroyed"
    assert "nothing left" in table.refuse("set inf1 ready")
    assert table.play("set inf1 squads 2").unit("inf1")["state"] == "ready"
    assert "at most 3" in table.refuse("set inf1 squads 4")
    assert "no treads" in table.refuse("set inf1 treads 4")


def test_units_take_the_latest_side():
    table = Table(
        "unit hvy", "side Red", "unit gev", "side blue", "unit lt", "side RED", "unit msl", "set hvy1 side blue"
    )
    assert column(table, "side") == ["blue", "Red", "blue", "Red"]


def test_terrain_and_routes_are_layers():
    table = Table("terrain road 0101 0102", "terrain town 0101", "terrain damaged 0101", "terrain rubble 0102")
    assert [table.hex("0101"), table.hex("0102")] == [("town", True, "cut"), ("rubble", False, "cut")]
    assert "only a town or forest" in table.refuse("terrain damaged 0102")
    assert table.play("terrain clear 0101 0102 no-route 0101 0102").json["hexes"] == {}


def test_a_turn_waits_for_everything_and_lists_the_disabled():
    table = Table("unit hvy", "set hvy1 disabled", "launch 9")
    assert "M1" in table.refuse("turn")
    assert "hvy1" in table.play("scrub", "turn").said
    assert table.json["turn"] == 2


def test_missiles_fly_one_at_a_time_under_their_names():
    table = Table("launch 9 as Arrow", "nuke", "launch 3", "scrub m2", "d")
    assert [(each["name"], each["status"]) for each in table.json["missiles"]] == [
        ("Arrow", "flying"),
        ("M2", "scrubbed"),
        ("M3", "waiting"),
    ]
    assert "too late" in table.refuse("scrub")
    assert "kept for" in table.refuse("launch 9 as M7")


def test_only_a_route_can_be_cut():
    table = Table("terrain rail 0101", "terrain cut 0101")
    assert table.hex("0101") == ("clear", False, "cut")
    assert "no road" in table.refuse("terrain cut 0102")
