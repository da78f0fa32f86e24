import json
from typing import get_args

import pytest

from fizzle.core.model.record import AnyEvent
from fizzle.saves.reading import read_game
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


SAVES = sorted(FIXTURES.glob("format-*.json"))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_game_saved_in_any_format_opens_whole_and_as_its_lines_would_play(path):
    record = read_game(path).record
    assert len(record.entries) == len(json.loads(path.read_bytes())["lines"])
    assert record.game == Table(*(entry.text for entry in record.entries)).session.game


def test_the_kept_saves_hold_every_kind_of_event():
    steps = [step for path in SAVES for entry in read_game(path).record.entries for step in entry.steps]
    assert {type(event) for step in steps for event in step.events} == set(get_args(AnyEvent))


def test_the_river_line_game_replays_to_the_end_that_it_had_in_the_app():
    game = played(FIXTURES / "river-line.txt").session.game
    assert game == read_game(FIXTURES / "format-1-river-line.json").record.game
    assert (game.turn, len(game.units), len(game.missiles)) == (8, 60, 12)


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
