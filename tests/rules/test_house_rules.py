import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fizzle.core.errors import Refusal
from fizzle.core.language.house_rules import read_changes
from fizzle.core.language.printer import write
from fizzle.core.model.game import Game
from fizzle.core.model.standard import STANDARD
from fizzle.core.rules.house_rules import has_house_rules, rule_commands
from fizzle.core.rules.rules_file import as_toml, changed_by
from fizzle.core.scripts import as_script, as_setup
from fizzle.core.views.report import as_report
from fizzle.saves.session import Session
from support.games import add_house_rules, randoms
from support.play import Table, blast

RAILGUN = (
    '[units.railgun]\nname = "Rail Gun"\nkind = "armour"\nshots = 2\nneeds = 8\nrange = 9\ndefence = 4\nrow = "D3"\n'
)


def rules_from(toml):
    return changed_by(read_changes(toml))


def with_file(toml, *before):
    table = Table(*before)
    table.session.adopt(read_changes(toml))
    return table


def test_the_printed_file_is_the_standard_rules_in_full():
    text = as_toml(STANDARD)
    assert tomllib.loads(text)["units"]["hvy"]["needs"] == 11
    assert with_file(text).session.record.entries == []


def test_a_new_type_answers_to_its_code_and_its_name():
    assert with_file(RAILGUN).play("launch 9", "fire railgun, 1 Rail Guns").shots("needs") == [8] * 4


def test_a_figure_can_go_back_to_its_default():
    table = with_file("[units.hvy]\nneeds = 12\n[units.gev]\nneeds = 5").play("launch 9", "fire hvy gev")
    assert table.shots("needs") == [12, 5]
    table.session.adopt({})
    assert not has_house_rules(table.session.game.rules)


def test_a_change_rewrites_no_past_ruling_even_through_a_fix():
    table = with_file("[units.hvy]\nneeds = 5", "launch 9", "fire 2 hvy", "10")
    assert (table.missile()["fizzle_number"], table.pending["needs"]) == (4, 5)
    assert (table.play("fix 1 9").missile()["fizzle_number"], table.pending["needs"]) == (3, 5)


def test_figures_of_the_blast_can_be_overruled():
    assert blast("full", "rule cover.forest = 2", "terrain forest 1011", "unit hvy 1011").pending["odds"] == "1-1"
    assert blast("full", "rule fratricide.full = 2").json["zones"] == [{"hex": "1010", "radius": 2}]


def test_exports_carry_the_rules_however_many():
    table = with_file(
        "".join(RAILGUN.replace("railgun", f"gun{number}x").replace("Rail", f"No. {number}") for number in range(40))
    )
    record = table.session.record
    assert Table(*as_script("game", record).splitlines()).session.game.rules == record.game.rules
    assert "units.gun39x.needs = 8" in as_report("game", record)


def test_capitals_and_curly_quotes_read_the_same():
    typed = RAILGUN.upper().replace("RAIL GUN", "Rail Gun").replace('"', "“") + "SUBMERGES = FALSE"
    assert rules_from(typed) == rules_from(RAILGUN)


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ("[fizle]\nstart = 3", "`fizle`"),
        ("[units.hvy]\nneds = 3", "`units.hvy.neds`"),
        ("[units.hvyy]\nneeds = 3", "`units.hvyy`"),
        ("[units.hvy]\nneeds = 1", "`units.hvy.needs`"),
        ("[units.hvy]\nneeds = true", "`units.hvy.needs`"),
        ("[units.hvy]\nrange = 2.5", "`units.hvy.range`"),
        ('[units.hvy]\nkind = "infantry"', "`units.hvy.kind`"),
        ('[units.hvy]\nrow = "D9"', "`units.hvy.row`"),
        ("[weapons.main]\nrange = -1", "`weapons.main.range`"),
        ("[fizzle]\nmodifier_step = 0", "`fizzle.modifier_step`"),
        ("[fizzle]\nstart = 2026-01-01", "`fizzle.start`"),
        ("[fizzle]\nfailure_up_to = 9", "failure_up_to"),
        ("[tracking]\nbonus = [1]", "`tracking.bonus`"),
        ('[combat]\n"1-1" = "NE X"', "`combat.1-1`"),
        ('[blast]\nD0 = "X 9-1"', "`blast.D0`"),
        ('[units.hvy]\nname = " "', "`units.hvy.name`"),
        ("readings = 1", "`readings`"),
        ("units = 3", "`units`"),
        (RAILGUN.replace("railgun", "forest"), "`units.forest`"),
        ('[units.gun]\nname = "Gun"', "`kind`"),
        ("[units", "not valid TOML"),
    ],
)
def test_a_bad_file_is_refused_by_name(toml, named):
    with pytest.raises(Refusal) as refusal:
        rules_from(toml)
    assert named in str(refusal.value)


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ('[units.hvy]\nname = "Light Tank"', "`units.hvy.name`"),
        ('[units.hvy]\nname = "MK3"', "`units.hvy.name`"),
        ('[ogres.mk1]\nname = "howitzer"', "`ogres.mk1.name`"),
        (RAILGUN.replace("Rail Gun", "Main Battery"), "`units.railgun.name`"),
        ('[units.laser]\nrow = "D0"', "`units.laser.row`"),
        ("[units.building]\ndefence = 4", "`units.building.defence`"),
        ("[units.train]\ndefence = 4", "`units.train.defence`"),
        ("[units.cp]\nsp = 40", "`units.cp.sp`"),
    ],
)
def test_an_odd_rule_is_played_with_a_warning_and_its_exports_load(toml, named):
    wanted = rules_from(toml)
    (line,) = rule_commands(STANDARD, wanted)
    session = Session()
    answer = session.play(line)
    (warning,) = answer.notices
    assert named in warning and warning in map(str, answer.said)
    assert session.game.rules == wanted != STANDARD
    for export in (as_script, as_setup):
        assert Table(*export("game", session.record).splitlines()).session.game.rules == wanted
    assert with_file(as_toml(wanted)).session.game.rules == wanted


@pytest.mark.parametrize("code", ["howitzer", "howitzers"])
def test_a_printed_file_loads_when_a_type_has_taken_an_old_name_as_its_code(code):
    (command,) = rule_commands(STANDARD, rules_from(RAILGUN))
    adding = write(Game(), command)
    rules = Table('rule units.hwz.name = "Big Gun"', adding.replace("railgun", code)).session.game.rules
    assert with_file(as_toml(rules)).session.game.rules == rules
    with pytest.raises(Refusal, match="cannot be a new type"):
        rules_from(RAILGUN.replace("railgun", code))


def test_a_shared_name_means_the_type_that_comes_first_in_the_tables():
    table = Table('rule units.hvy.name = "Light Tank"', "unit Light Tank as A", "unit lt as B")
    assert (table.unit("A")["type"], table.unit("B")["type"]) == ("hvy", "lt")


@given(randoms, st.text("aö “”’–\"'\\#=;🚀", max_size=8))
def test_any_house_rules_printed_and_loaded_again_are_the_same(random, name):
    written = "".join(f"\\U{ord(each):08x}" for each in f"Big {name}=TRUE")
    table = Table(f'rule ogres.mk1.name = "{written}"')
    add_house_rules(table, random, 10)
    rules = table.session.game.rules
    text = as_toml(rules)
    assert text.isascii()
    assert with_file(text).session.game.rules == rules


def test_two_types_can_swap_names():
    session = Session()
    assert not session.play('rule units.hvy.name = "Light Tank", units.lt.name = "Heavy Tank"').notices
    units = session.game.rules.units
    assert (units["hvy"].name, units["lt"].name) == ("Light Tank", "Heavy Tank")


OWN_OGRE = 'name = "Vulcan"\nmain = 1\nsecondary = 2\nap = 6\nmissile = 0\nrack = 0\ninternal = 0\ntreads = 40'


@pytest.mark.parametrize(
    ("toml", "code"),
    [
        (RAILGUN.replace("railgun", "vulcan"), "vulcan"),
        (RAILGUN.replace("Rail Gun", "Vulcan"), "railgun"),
        (f"[ogres.vulcan]\n{OWN_OGRE}", "vulcan"),
        (f"[ogres.smith]\n{OWN_OGRE}", "smith"),
    ],
)
def test_a_vulcan_of_the_house_wins_over_the_standard_one(toml, code):
    table = with_file(toml).play("unit vulcan as V")
    assert (table.unit("V")["type"], "arm" in table.unit("V")) == (code, False)
    rules = table.session.game.rules
    assert with_file(as_toml(rules)).session.game.rules == rules
    assert Table(*as_script("game", table.session.record).splitlines()).json == table.json


def test_a_vulcan_on_the_roster_keeps_its_type():
    assert "V is a Vulcan" in Table("unit vulcan as V").refuse('rule units.hvy.name = "Vulcan"')
