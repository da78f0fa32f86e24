"""Hidden units, and what the table may see of a game."""

from contextlib import suppress
from random import Random

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.rules.pending import pending
from fizzle.core.sheets.export import as_csv
from fizzle.core.views.public import public_record
from fizzle.core.views.public.following import Follower
from fizzle.core.views.report import as_discord_report, as_html_report
from support.games import SETUP, TEMPLATES, random_game
from support.play import Table, fizzle, replies

FIELD = ["map 12x12 odd", "side red", "unit mcrl 0101", "side blue"]
HIDING = ["set {name} hidden", "set {name} seen", "unit {type} {hex} hidden", "set Thor hidden"] * 6


def seen(table):
    return public_record(table.session.record)


def events(record):
    return [event for step in record.steps for event in step.events]


@pytest.mark.parametrize(
    "lines",
    [
        ["unit ninja 0505 as Ghost", "set Ghost hidden"],
        ["unit ninja 0505 as Ghost hidden"],
        ["unit ninja 0505 as Ghost", "set Ninja hidden"],
        ['unit ninja "Ghost" 0505 (hidden)'],
        ["unit ninja 0505 as Ghost", "move Ghost 0506", "turn", "set Ghost hidden", "note Ghost waits"],
    ],
)
def test_a_hidden_unit_is_nowhere_in_the_public_record(lines):
    table = Table(*FIELD, *lines)
    assert table.unit("Ghost")["hidden"] is True
    assert "ghost" not in repr(vars(seen(table))).casefold()
    table.play("set Ghost seen")
    assert "hidden" not in table.unit("Ghost")
    assert seen(table).game.units == table.session.game.units
    table.play("undo")
    assert "ghost" not in repr(vars(seen(table))).casefold()


def test_a_type_does_not_stand_for_one_of_several():
    refusal = Table("unit 2 ninja").refuse("set Ninja hidden")
    assert "`set ninja1 hidden`" in refusal and "`set ninja2 hidden`" in refusal


def test_hidden_and_seen_together_are_refused():
    assert "Give one" in Table("unit gev").refuse("set gev1 hidden seen")


def test_a_unit_may_be_named_hidden():
    table = Table("unit gev", "unit hvy as Hidden", "set gev1 Hidden disabled", "set gev1 /hidden")
    assert table.unit("Hidden")["state"] == "disabled"
    assert [unit.hidden for unit in table.session.game.units.values()] == [True, False]


def test_a_shot_reveals_a_unit_in_its_place_on_the_roster_and_a_waiting_shot_does_not():
    table = Table(*FIELD, "unit 2 inf 0105 as Ghost hidden", "unit 1 inf 0105", "launch mcrl1 to 0105")
    assert table.pending["subject"] == "Ghost"
    assert pending(seen(table).game).subject == "inf1"
    table.play("2")
    assert pending(seen(table).game).subject == "Ghost"
    table.play("undo")
    assert "Ghost" not in repr(vars(seen(table)))


def test_only_a_die_that_harms_reveals_a_unit():
    table = Table(*FIELD, "unit hvy 0112 as Ghost hidden", "launch mcrl1 to 0109", "detonate 18")
    assert table.pending["kind"] == "damage"
    assert pending(seen(table).game) is None
    table.play("1")
    assert table.unit("Ghost")["hidden"]
    assert "Ghost" not in repr(vars(seen(table)))
    table.play("fix 2 6")
    assert "hidden" not in table.unit("Ghost")
    assert seen(table).game.units == table.session.game.units


def test_a_hidden_crawler_launches_without_being_named():
    table = Table("map 12x12 odd", "side red", "unit mcrl 0101 as Ghost hidden", "launch Ghost to 0105")
    assert "Ghost" not in repr(vars(seen(table)))
    assert seen(table).game.missile.route == table.session.game.missile.route


def test_the_mark_survives_a_spreadsheet_and_a_save(tmp_path):
    sheet = tmp_path / "units.csv"
    sheet.write_text(as_csv(Table("unit gev as Ghost hidden", "unit hvy").session.game))
    fizzle("run", str(sheet), "--game", "g")
    assert ",yes" in fizzle("export", "g", "--units").stdout
    script = fizzle("export", "g", "--script").stdout
    state = replies(fizzle("run", "-", "--json", stdin=script))[-1]
    assert [unit.get("hidden") for unit in state["units"]] == [True, None]
    sheet.write_text("Name,Hidden\nGhost,no\nhvy1,x\n")
    fizzle("run", str(sheet), "--game", "g")
    rows = fizzle("export", "g", "--units").stdout.splitlines()[1:]
    assert [row.endswith("yes") for row in rows] == [False, True]


def _next_line(game, random):
    waiting = pending(game)
    if waiting is None:
        target = f"0{random.randint(2, 8)}0{random.randint(1, 8)}"
        return random.choice([f"launch 0101 to {target} by red"] * 3 + ["turn", "confirm all", "ready all"])
    if waiting.kind == "intercept":
        return random.choice(["2", "3", "8", "9", "hold all"])
    if waiting.dice:
        total = str(random.randint(waiting.dice, 6 * waiting.dice))
        return random.choice([total] * 9 + ["skip all"] * (waiting.kind == "damage"))
    return {"ready": "detonate", "route": "scrub"}.get(waiting.kind, "n")


@pytest.mark.parametrize("seed", range(12))
def test_the_table_sees_the_game_that_would_be_played_without_the_hidden_unit(seed):
    random = Random(seed)
    kind = random.choice(["mk3", "hvy", "gev disabled", "3 inf", "hwz", "laser", "building"])
    ghost = f"unit {kind} 0{random.randint(1, 8)}0{random.randint(1, 8)} as Ghost"
    plain, haunted = Table(*SETUP), Table(*SETUP[:-1], ghost, SETUP[-1], "set Ghost hidden")
    for _ in range(60):
        line = _next_line(plain.session.game, random)
        with suppress(Refusal):
            plain.play(line)
            haunted.play(line)
        while haunted.session.game.unit("Ghost").hidden:
            assert events(seen(haunted)) == events(seen(plain))
            waiting = pending(haunted.session.game)
            if not (waiting and waiting.subject == "Ghost"):
                break
            haunted.play("hold Ghost" if waiting.kind == "intercept" else random.choice(["1", "1", "skip"]))
        else:
            return


@pytest.mark.parametrize("seed", range(18))
def test_the_public_record_keeps_up_with_any_game(seed):
    follower = Follower()

    def compare(table):
        real, public = table.session.game, follower.follow(table.session.record).game
        in_sight = [unit for unit in real.units.values() if not unit.hidden]
        assert list(public.units.values()) == in_sight
        assert public.attacks == tuple(each for each in real.attacks if not (each.unit and real.unit(each.unit).hidden))
        assert (public.hexes, public.flight.rolled, public.turn) == (real.hexes, real.flight.rolled, real.turn)
        if len(in_sight) == len(real.units):
            assert pending(public) == pending(real)

    table = random_game(Random(seed), 90, [*TEMPLATES, *HIDING], compare)
    public = seen(table)
    assert events(public) == events(follower.follow(table.session.record))
    assert not any(step.text for step in public.steps)
    assert not any(isinstance(event, Said) and "dice*" in event.text for event in events(public))
    assert "<h1>" in as_html_report("game", table.session.record)


HIDDEN_AFTER_A_ROLL = ["map gev", "side blue", "unit ninja 2013 as Ghost", "launch 0304 to 1010 by blue", "d 18"]


@pytest.mark.parametrize("ending", [[], ["3", "resume drop"], ["3", "turn"], ["3", "resume"]])
def test_a_unit_stays_hidden_through_a_fix_of_a_roll_from_before_it_was_hidden(ending):
    table = Table(*HIDDEN_AFTER_A_ROLL, "turn", "set Ghost hidden", "fix 1 3", *ending)
    assert "ghost" not in seen(table).game.units
    assert bool(table.unit("Ghost").get("hidden")) == bool(ending)


@pytest.mark.parametrize(
    "lines",
    [
        ["unit hvy 1212 as Ghost hidden", "launch mcrl1 to 0303", "adjust +2 jammed by Ghost in 1212", "d 12"],
        ["unit hvy 1212 as Ghost hidden", "note Ghost is a decoy in 1212", "remove Ghost"],
        ["unit gev 1212 hidden", "note GEV #1 is in 1212", "note gev-1 is in 1212"],
        ['unit gev 1212 as "Grey Éclair" hidden', "note _grey-eclair_ is in 1212"],
    ],
)
def test_no_words_of_the_referee_that_name_a_hidden_unit_are_posted(lines):
    post = as_discord_report("g", Table(*FIELD, *lines, "note gev11 is fine").session.record)
    assert "1212" not in post and "gev11 is fine" in post
