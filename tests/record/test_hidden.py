"""Hidden units, and what the table may see of a game."""

from datetime import date
from random import Random
from typing import Literal, get_args, get_origin

import pytest
from msgspec import Struct, structs
from msgspec.structs import replace

from fizzle.core.commands.requests import SHARED_FORMS, Export
from fizzle.core.errors import Refusal
from fizzle.core.language.printer import write
from fizzle.core.model.events.blast import ChoreLeft
from fizzle.core.model.events.board import UnitsSeen
from fizzle.core.model.events.common import Said
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import AnyEvent, Entry, Record, Step
from fizzle.core.model.warheads import Gun
from fizzle.core.playing import command_in
from fizzle.core.previews import preview
from fizzle.core.rules.pending import pending
from fizzle.core.sheets.export import as_csv
from fizzle.core.sheets.loading import rule_on_sheets
from fizzle.core.sheets.table import Sheet
from fizzle.core.views.prompt import prompt
from fizzle.core.views.public import Follower, public_record
from fizzle.core.views.public.fields import FIELDS, ON_THE_TABLE
from fizzle.core.views.report import as_discord_report, as_html_report, as_report
from fizzle.core.views.table_page import body_of
from fizzle.tui.games.exports import exported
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
    table = Table("unit gev", 'unit hvy as "Hidden"', "set gev1 Hidden disabled", "set gev1 /hidden")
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
    assert ",yes" in fizzle("export", "g", "--units", "--secrets").stdout
    script = fizzle("export", "g", "--script").stdout
    state = replies(fizzle("run", "-", "--json", stdin=script))[-1]
    assert [unit.get("hidden") for unit in state["units"]] == [True, None]
    sheet.write_text("Name,Hidden\nGhost,no\nhvy1,x\n")
    fizzle("run", str(sheet), "--game", "g")
    rows = fizzle("export", "g", "--units", "--secrets").stdout.splitlines()[1:]
    assert [row.endswith("yes") for row in rows] == [False, True]


def _next_line(game, random, hexes):
    waiting = pending(game)
    here, there = random.sample(hexes, 2)
    if random.random() < 0.2:
        kind, side = random.choice(["gev", "hvy", "2 inf"]), random.choice(["red", "blue"])
        return random.choice([f"see {side} {kind} {here}"] * 3 + [f"gone {here}", "gone all"])
    if waiting is None:
        launches = [f"launch {here} to {there} by red", f"launch {here} to {there} safest by red"] * 2
        return random.choice([*launches, "turn", "ready all"])
    if waiting.kind == "intercept":
        return random.choice(["2", "3", "8", "9", "hold all"])
    if waiting.dice:
        total = str(random.randint(waiting.dice, 6 * waiting.dice))
        return random.choice([total] * 6 + ["skip all"] * (waiting.kind == "damage"))
    return "y" if game.unchecked else {"ready": "detonate", "route": "scrub"}.get(waiting.kind, "n")


def _shared_forms(table):
    record = table.session.record
    requests = [*(Export(form, "") for form in SHARED_FORMS), Export("units", "", side="red")]
    return [body_of("g", seen(table)), *(exported(each, "g", record, date(2026, 1, 1)) for each in requests)]


def _keep_quiet(table, ghosts):
    """Hold the hidden units' fire, and leave their damage unrolled, while that is what waits."""
    while (waiting := pending(table.session.game)) and waiting.subject in ghosts:
        line = f"hold {waiting.subject}" if waiting.kind == "intercept" else "skip"
        table.play(line)


# In the last four, late news plays again a `ready all` or a `skip` that touched only hidden units.
@pytest.mark.parametrize("seed", [*range(16), 172, 233, 421, 866])
def test_every_shared_form_is_that_of_the_game_played_without_the_hidden_units(seed):
    random = Random(seed)
    hexes = [f"0{column}0{row}" for column in range(1, 9) for row in range(1, 9)]
    lairs = [hexes.pop(random.randrange(len(hexes))) for _ in range(2)]
    kind = random.choice(["mk3", "gev disabled", "3 inf", "hwz", "laser", "building"])
    hiding = ["side blue", f"unit {random.choice(['gev', 'hvy'])} {lairs[0]} hidden", f"unit {kind} {lairs[1]} hidden"]
    plain, haunted = Table(*SETUP[:5], "side blue", *SETUP[5:]), Table(*SETUP[:5], *hiding, *SETUP[5:])
    ghosts = [unit.name for unit in haunted.session.game.units.values() if unit.hidden]
    for _ in range(45):
        line = _next_line(plain.session.game, random, hexes)
        before = plain.session.record.fork(), haunted.session.record.fork()
        try:
            plain.session.play(line, in_app=bool(seed % 2))
        except Refusal:
            continue
        haunted.session.play(line, in_app=bool(seed % 2))
        _keep_quiet(haunted, ghosts)
        if not all(haunted.session.game.unit(name).hidden for name in ghosts):
            plain.session.record, haunted.session.record = before  # A blast harmed one with no die.
            break
        assert events(seen(haunted)) == events(seen(plain)), line
    assert _shared_forms(haunted) == _shared_forms(plain)


def test_every_field_of_every_event_has_been_judged():
    todo, done = set(get_args(AnyEvent)) - {Said, UnitsSeen}, set(ON_THE_TABLE)
    while todo:
        kind = todo.pop()
        done.add(kind)
        todo |= set(get_args(kind) if get_origin(kind) is not Literal else ()) - done
        if isinstance(kind, type) and issubclass(kind, Struct):
            assert set(FIELDS[kind]) == set(kind.__struct_fields__), kind
            todo |= {each.type for each in structs.fields(kind) if FIELDS[kind][each.name] != "-"} - done
    assert Gun in done


def test_a_field_that_is_not_named_stays_private(monkeypatch):
    table = Table(*FIELD, "unit hvy 0505 points 77")
    assert seen(table).game.unit("hvy1").points == 77
    monkeypatch.delitem(FIELDS[Unit], "points")
    assert seen(table).game.unit("hvy1").points is None


def test_a_skipped_hidden_unit_is_kept_out_whatever_words_the_save_has():
    table = Table(*FIELD, "unit hvy 0112 as Ghost hidden", "launch mcrl1 to 0109", "detonate 18", "skip")
    *entries, last = table.session.record.entries
    reworded = [ChoreLeft("Throw for Ghost") if isinstance(each, ChoreLeft) else each for each in last.steps[0].events]
    assert ChoreLeft("Throw for Ghost") in reworded
    record = Record([*entries, Entry("play", (Step("skip", tuple(reworded)),))])
    assert "Ghost" not in repr(vars(public_record(record)))


def test_dice_that_were_taken_back_are_reported_unless_they_were_for_a_hidden_unit():
    table = Table(*FIELD, "unit hvy 0112 as Ghost hidden", "launch mcrl1 to 0109", "d 17", "undo", "d 18", "1", "undo")
    report = as_report("g", table.session.record)
    assert "(17)" in report and "Ghost" not in report


def test_advice_knows_nothing_of_another_sides_hidden_gun_which_still_shoots():
    plain, haunted = Table(*FIELD, "unit cp 0109"), Table(*FIELD, "unit cp 0109", "unit gev 0105 as Ghost hidden")
    for line in ["plan mcrl1 to 0109 safest", "aim mcrl1"]:
        assert haunted.play(line).said == plain.play(line).said
    previews = [preview(table.session.record, "launch mcrl1 to 0109").text for table in (plain, haunted)]
    assert previews[0] == previews[1]
    assert haunted.play("launch mcrl1 to 0109 safest").pending["subject"] == "Ghost"
    assert haunted.play("undo", "set Ghost seen", "aim mcrl1").said != plain.said


def test_advice_in_flight_knows_nothing_of_another_sides_hidden_units():
    field = [*FIELD, "unit cp 0109, hvy 0107"]
    plain = Table(*field, "launch mcrl1 to 0109")
    haunted = Table(*field, "unit hwz 0106 as Ghost hidden", "launch mcrl1 to 0109")
    assert haunted.play("odds").said == plain.play("odds").said
    for line in ("hold hvy1", "via 0305"):
        figures = [preview(table.session.record, line).text.partition("Units lost") for table in (plain, haunted)]
        assert "Arrives" in figures[0][0] and figures[0][0] == figures[1][0]
        assert figures[0][2].partition(". ")[0] == figures[1][2].partition(". ")[0]


def test_exports_say_what_they_leave_out_and_give_it_when_asked(tmp_path):
    lines = [*FIELD, "unit 2 hvy 0505 hidden", "side red", "unit hvy 0202", "unit gev 0303 hidden", "note swordfish"]
    fizzle("run", "-", "--game", "g", stdin="\n".join(lines))

    def names(*flags):
        return [row.split(",")[3] for row in fizzle("export", "g", "--units", *flags).stdout.splitlines()[1:]]

    assert names() == ["mcrl1", "hvy1"]
    assert names("--side", "red") == ["mcrl1", "hvy1", "gev1"]
    assert names("--secrets") == ["mcrl1", "hvy1", "hvy2", "hvy3", "gev1"]
    report = fizzle("export", "g")
    assert "swordfish" not in report.stdout and "every note" in report.stderr and "hvy3 is hvy1" in report.stderr
    assert "swordfish" in fizzle("export", "g", "--secrets").stdout
    script = fizzle("export", "g", "--script")
    assert "holds everything" in script.stderr and "hidden units" in script.stdout.splitlines()[1]
    sheet = tmp_path / "red.csv"
    sheet.write_text(fizzle("export", "g", "--units", "--side", "red").stdout.replace("0202", "0204") + "red,lt\n")
    assert "hvy1 is your hvy3" in fizzle("run", str(sheet), "--game", "g").stdout
    rows = [row.split(",")[:4] for row in fizzle("export", "g", "--units", "--secrets").stdout.splitlines()]
    assert ["blue", "hvy", "0505", "hvy1"] in rows and ["red", "hvy", "0204", "hvy3"] in rows


def test_the_referees_own_roster_keeps_its_names_and_part_of_a_shared_one_is_doubted():
    table = Table(*FIELD, "unit hvy 0505 hidden", "unit hvy 0202")

    def load(text):
        answer = rule_on_sheets(table.session.record, [Sheet("", [row.split(",") for row in text.splitlines()])])
        return " ".join(map(str, answer.said))

    assert "shared" not in load(as_csv(table.session.game))
    assert "It is a shared roster" in load("Side,Name,Hex\nred,mcrl1,0101\nblue,hvy1,0203")
    assert "put your own names back" in load("Side,Name,Hex\nblue,hvy1,0203")


@pytest.mark.parametrize("since", ["set hvy1 seen", "set hvy2 hidden", "unit gev 0303", "unit hvy 0909 hidden"])
@pytest.mark.parametrize("side", [None, "red"])
def test_a_shared_roster_is_known_whatever_has_been_hidden_or_added_since(since, side):
    table = Table(*FIELD, "unit hvy 0505 hidden", "unit hvy 0606", "side red", "unit hvy 0202")
    text = exported(Export("units", ".csv", side=side), "g", table.session.record, date.min).replace("0202", "0203")
    table.play(since)
    answer = rule_on_sheets(table.session.record, [Sheet("", [row.split(",") for row in text.splitlines()])])
    record = table.session.record.fork()
    for entry in (answer.entry, *answer.further):
        record.add(entry)
    assert [str(record.game.unit(f"hvy{number}").hex) for number in (1, 2, 3)] == ["0505", "0606", "0203"]


def test_a_file_that_hides_a_unit_again_says_so():
    table = Table(*FIELD, "unit hvy 0505 hidden")
    rows = [row.split(",") for row in as_csv(table.session.game).splitlines()]
    answer = rule_on_sheets(table.play("set hvy1 seen").session.record, [Sheet("", rows)])
    assert Said("The file hides hvy1, which the table has seen.", "grave") in answer.said


@pytest.mark.parametrize(
    ("start", "unit", "lines"),
    [
        (["side red", "side blue"], "hvy", ["launch 9 by red", "d", "12", "c 0: hvy"]),
        (["side red", "side blue"], "gev", ["launch 9 by red", "fire 2 gev", "3", "3"]),
        (FIELD, "hvy 0108", ["launch mcrl1 to 0109", "fire hvy = 3"]),
        (["map 12x12 odd", "side red"], "mcrl 0101", ["launch 0101 to 0109"]),
    ],
)
def test_a_type_or_a_hex_means_the_unit_in_sight_before_a_hidden_one(start, unit, lines):
    twice = [f"unit {unit}"] * (2 if "fire 2 gev" in lines else 1)
    plain = Table(*start, *twice, *lines)
    haunted = Table(*start, f"unit {unit} as Ghost hidden", *twice, *lines)
    assert haunted.unit("Ghost")["hidden"]
    assert body_of("g", seen(haunted)) == body_of("g", seen(plain))


def test_the_referee_is_told_to_call_for_a_hidden_units_dice():
    table = Table(*FIELD, "unit hwz 0108 hidden", "launch mcrl1 to 0109")
    assert "call for the dice yourself" in prompt(table.session.game).text
    table = Table("side red", "side blue", "unit hvy hidden", "launch 9 by red", "d", "12", "c 3: hvy1")
    assert "call for the dice yourself" in prompt(table.session.game).text


def test_the_page_says_what_a_shot_cost_and_which_counter_recovers():
    table = Table(*FIELD, "unit mk3 0108 as Thor", "launch mcrl1 to 0109", "fire Thor missile = 3")
    assert "Mark off a missile of Thor in 0108, which leaves 1." in body_of("g", seen(table))
    table = Table(*FIELD, "unit hvy 0505 hidden", "unit hvy 0606 disabled", "turn red", "turn 3 blue")
    assert "flip back: Heavy Tank in 0606 (hvy1)" in body_of("g", seen(table))


def test_a_report_counts_the_losses_of_a_unit_that_is_hidden_again():
    table = Table(
        "side red", "side blue", "unit inf", "launch 9 by red", "d", "12", "c 3: inf1", "4", "set inf1 hidden"
    )
    rows = [line.split("|")[1:-1] for line in as_report("g", table.session.record).splitlines() if "| blue" in line]
    assert ["blue", "1", "1"] in [[cell.strip() for cell in row] for row in rows]


def test_see_takes_the_counter_in_sight_before_a_hidden_one_in_its_hex():
    table = Table(*FIELD, "unit gev 0505 as Ghost hidden", "unit gev 0505", "see gev/d 0505")
    assert (table.unit("Ghost")["state"], table.unit("gev1")["state"]) == ("ready", "disabled")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("export html secrets", Export("html", ".html", secrets=True)),
        ("export units blue", Export("units", ".csv", side="blue")),
        ("export units blue.csv", Export("units", "blue.csv")),
        ("export secrets.md", Export("report", "secrets.md")),
        ("export board turn last secrets x.svg", Export("board", "x.svg", "last", secrets=True)),
        ('export units "secrets"', Export("units", "secrets.csv")),
    ],
)
def test_the_words_of_an_export(line, meant):
    game = Table(*FIELD).session.game
    assert command_in(game, line) == command_in(game, write(game, meant)) == meant


@pytest.mark.parametrize("seed", range(18))
def test_the_public_record_keeps_up_with_any_game(seed):
    follower = Follower()

    def compare(table):
        real, public = table.session.game, follower.follow(table.session.record).game
        # A unit stays hidden while a fix has the line that hid it set aside.
        hidden = {name for line in table.session.record.set_aside for name in line.hides}
        hidden |= {unit.name for unit in real.units.values() if unit.hidden}
        in_sight = [replace(unit, name="") for unit in real.units.values() if unit.name not in hidden]
        assert [replace(unit, name="") for unit in public.units.values()] == in_sight
        attacks = [replace(each, unit="") for each in real.attacks if each.unit not in hidden]
        assert [replace(each, unit="") for each in public.attacks] == attacks
        assert (public.hexes, len(public.flight.rolled), public.turn) == (
            real.hexes,
            len(real.flight.rolled),
            real.turn,
        )
        if len(in_sight) == len(real.units) and public.units == real.units:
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
        ["note something lurks in 1212", "unit gev 1212 hidden"],
    ],
)
def test_no_words_of_the_referee_are_posted_while_a_unit_is_hidden(lines):
    record = Table(*FIELD, *lines).session.record
    assert "1212" not in as_discord_report("g", record)
    assert "1212" in as_discord_report("g", record, secrets=True)
