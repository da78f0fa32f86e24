"""The jobs of an evening: the keys that each takes, and the game that results."""

import re
from pathlib import Path

from fizzle.core.language.tokens import clean
from fizzle.core.rules.interception.queue import queued_shots
from support import rulebook
from support.pilot import app
from support.play import EXAMPLES, Table, with_first_meanings

OPPOSED = ["l 9", "f 2gev 5inf msl hwz", "2 2 2 2 2 2 2 2 2", "d", "3 2", "l 9"]
BLAST = ["l 9", "d", "12"]
ON_A_MAP = ["map gev", "side red", "unit mcrl 0105", "side blue", "unit hvy 0806, lt 0807, hwz 0808, hvy 2222", "turn"]


async def job(before, keys, most):
    """The referee, after pressing those keys."""
    assert len(re.findall(r"<\w+>|.", keys)) <= most
    async with app(*before) as referee:
        await referee.keys(keys)
        assert referee.typed == ""
        return Table(session=referee.controller.session), referee.prose()


async def test_the_same_defenders_shoot_at_the_next_missile():
    table, _ = await job(OPPOSED, "f<enter>", 2)
    assert [shot.shooter for shot in queued_shots(table.session.game)] == [
        unit["name"] for unit in Table(*OPPOSED[:2]).json["units"]
    ]


async def test_an_unopposed_missile():
    table, _ = await job([], "l9<enter>d 3 9<enter>", 9)
    assert table.missile()["outcome"] == "reduced"


async def test_naming_nine_units_and_a_town_at_three_distances():
    table, _ = await job(["unit mk5 as Thor", *BLAST], "c 1: Thor 2: hvy/f 3inf 4: 2gev 2msl, town<enter>", 50)
    assert [(attack.target, attack.odds) for attack in table.session.game.attacks[4:]] == [
        ("Thor treads", "2-1"),
        ("hvy1", "1-1"),
        *((f"inf{n}", "2-1") for n in (1, 2, 3)),
        *((f"gev{n}", "2-1") for n in (1, 2)),
        *((f"msl{n}", "1-1") for n in (1, 2)),
        ("town", "4-1"),
    ]


async def test_damage_to_a_mark_five():
    table, _ = await job(["unit mk5 as Thor", *BLAST, "caught Thor at 1"], "x 1 1 2 1 2<enter>", 12)
    assert [table.unit("Thor")[part] for part in rulebook.OGRE_COLUMNS] == [1, 5, 10, 5, 0, 0, 50]


async def test_three_disabled_units_recover():
    table, _ = await job(["unit 3 gev", *(f"set gev{n} disabled" for n in (1, 2, 3))], "ready all<enter>", 10)
    assert table.session.game.disabled == []


async def test_setting_up_the_river_line():
    lines = [clean(line) for line in (EXAMPLES / "river-line-setup.txt").read_text(encoding="utf-8").splitlines()]
    table, _ = await job([], "".join(f"{line}<enter>" for line in lines if line), 700)
    assert len(table.json["units"]) == 60


async def test_an_evening_with_no_map_is_never_stopped_by_the_list():
    lines = (Path(__file__).parents[1] / "fixtures" / "evening.txt").read_text(encoding="utf-8").splitlines()[1:]
    async with app() as referee:
        for line in lines:
            await referee.enter(line)
            while "could mean" in referee.prose():
                await referee.enter("a")
            assert (referee.focus, referee.typed) == ("entry", ""), line
        assert referee.json == with_first_meanings(lines).json


async def test_a_turn_with_no_launch_asks_nothing():
    _, screen = await job([*ON_A_MAP, "turn"], "", 0)
    assert "?" not in screen


async def test_no_die_is_rolled_again_after_a_late_correction():
    game = ["map gev", "unit 3 inf 0505, mk5 1011 as Thor", "l 9", "d at 0503", "12", "2 2 1", "turn", "l 0101 to 0504"]
    game += ["4", "d", "3 2", "turn", "l 9", "d at 1010", "12", "123456" * 6 + "12"]
    table, _ = await job(game, "fix 2 1<enter>5<enter>", 10)
    assert (table.unit("Thor"), table.pending, table.json["turn"]) == (Table(*game).unit("Thor"), None, 3)


async def test_the_blasts_table_stays_whole_until_the_referee_is_done_with_it():
    async with app("l 9", "l 9", "l 9", "d") as referee:
        for line in ("12", "n", "n", "note still reading"):
            await referee.enter(line)
            assert all(text in referee.text() for text in ("True distance", "hvy shvy", ">50 SP", "Underwater")), line
        await referee.type("c 2: hvy/f 3inf 1: gev")
        assert "gev1 X · hvy1 1-1 · inf1 inf2 inf3 2-1" in referee.prose() and "Underwater" in referee.text()
        await referee.keys("<escape>f gev<enter>")
        assert "True distance" not in referee.text()


async def test_a_handful_is_listed_before_it_is_thrown_and_takes_one_line_that_opens():
    async with app("unit mk5 as Thor", *BLAST, "caught Thor at 2") as referee:
        assert "Thor's treads at 2: 12 dice at 1-2, each 6 costs 5" in referee.prose()
        await referee.enter("11 111111 111111111111 111111 611111111116")
        assert "#28–39 Thor's treads at 2: 1-2. Rolls 6 1 1 1 1 1 1 1 1 1 1 6: 5 lost, twice." in referee.prose()
        await referee.keys("<f4><up>")
        assert "#38 Thor's treads" in referee.prose()
        await referee.keys("<enter>6<enter>")
        assert referee.json["units"][0]["treads"] == 45
