from support import rulebook
from support.play import EXAMPLES, FIXTURES, Table


def played(path):
    return Table(*path.read_text(encoding="utf-8").splitlines())


def test_worked_example():
    table = played(EXAMPLES / "worked-example.txt")
    assert [table.missile()[key] for key in ("fizzle_number", "fizzled", "modifier", "outcome")] == [
        6,
        True,
        1,
        "reduced",
    ]
    assert "Place a small crater" in table.said


def test_three_missiles():
    missiles = played(EXAMPLES / "three-missiles.txt").json["missiles"]
    assert [[each[key] for key in ("status", "fizzle_number", "modifier", "outcome")] for each in missiles] == [
        ["shot_down", 8, None, None],
        ["detonated", 9, 1, "reduced"],
        ["fratricide", 3, None, None],
    ]


def test_two_craters():
    table = played(EXAMPLES / "two-craters.txt")
    assert (table.hex("0510")[0], table.hex("0511")[0]) == ("crater", "rubble")
    assert [unit["state"] for unit in table.json["units"]] == ["destroyed", "destroyed", "ready"]
    assert (table.unit("inf1")["squads"], table.pending) == (1, None)


def test_every_blast_of_the_river_line_game_agrees_with_the_rulebook():
    table, audited = Table(), 0
    for line in (FIXTURES / "river-line.txt").read_text(encoding="utf-8").splitlines():
        before = table.json
        table.play(line)
        if len(table.json["zones"]) <= len(before["zones"]):
            continue
        centre, radius = table.json["zones"][-1].values()
        to_roll = {attack.unit: attack.odds for attack in table.session.game.attacks}
        for unit in (each for each in before["units"] if each["state"] != "destroyed"):
            ground = before["hexes"].get(unit["hex"], {})
            distance = rulebook.walk(centre, unit["hex"], odd_lower=False) * (6 // radius)
            distance += rulebook.cover(unit["type"], ground.get("terrain"), ground.get("route") == "intact") * bool(
                distance
            )
            row = "21-50" if unit.get("sp", 0) > 20 else rulebook.UNITS.get(unit["type"], ["hard"])[-1]
            destroyed = table.unit(unit["name"])["state"] == "destroyed"
            assert ("X" if destroyed else to_roll.get(unit["name"])) == rulebook.cell(row, distance), (line, unit)
        audited += 1
    assert audited == 6
