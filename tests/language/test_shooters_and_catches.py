"""Lists of shooters and of caught units: the questions that they raise, and what `f` repeats."""

import pytest

from fizzle.core.playing import Ambiguous
from fizzle.core.referee import rule_on
from fizzle.core.rules.interception.queue import queued_shots
from support.play import Table

BLAST = "l 9; d; 12"
DISABLED = "l 9; d 10; c 3: hvy; 3"
LATER = f"{DISABLED}; turn; turn; turn; turn; l 9; d 10"
EARLIER = "l 9 2gev; 2 2; d 3 2"
ROSTER = "unit 2 gev, hvy, mk5 as Thor; l 9"
ON_A_ROUTE = "map gev; side blue; unit hwz 0808, gev 0607; side red; l 0101 to 0909 by red"


def played(lines):
    return Table(*lines.split("; "))


def choices(table, line):
    """The lines that the app would offer. There are none if it would play the line."""
    try:
        rule_on(table.session.record, line, lambda: 1)
    except Ambiguous as question:
        return [choice.line for choice in question.choices]
    return []


def states(table):
    return {unit["name"]: unit["state"] for unit in table.json["units"]}


@pytest.mark.parametrize(
    ("before", "line", "meanings"),
    [
        (BLAST, "c 3: hvy forest", ["c 3: hvy, forest", "c 3: hvy/f"]),
        (BLAST, "c 3: 2inf city gev", ["c 3: 2inf, city, gev", "c 3: 2inf/t gev"]),
        (BLAST, "c 3: woods 2 gev", ["c 3: woods, 2 gev", "c 3: 2 gev/f"]),
        (BLAST, "caught hvy forest at 3", ["caught hvy, forest at 3", "caught hvy/f at 3"]),
        (BLAST, "c 3: gev and hvy in town", ["c 3: gev, hvy/t", "c 3: gev/t, hvy/t"]),
        (LATER, "c 3: hvy", ["c 3: hvy/d", "c 3: hvy/ok"]),
        (LATER, "c 3: 2hvy/f", ["c 3: hvy/f/d, hvy/f/ok", "c 3: 2 hvy/f/ok"]),
        (LATER, "c hvy at 3 in town", ["c hvy/d at 3 in town", "c hvy/ok at 3 in town"]),
        (f"unit 2 hvy; set hvy1 disabled; {BLAST}", "c 3: hvy", ["c 3: hvy/d", "c 3: hvy/ok"]),
        (f"unit hvy 0505; {BLAST}", "c 3: hvy/t", ["c 3: hvy/t/off", "c 3: hvy1/t"]),
        ("unit 2 gev 0505; l 9", "f 2 gev", ["f 2 gev/off", "f gev1, gev2"]),
        (EARLIER, "l 9 f hwz", ["l 9 fire hwz", "l 9 f + hwz"]),
        (EARLIER, "l9 f 2inf at 5", ["l9 fire 2inf at 5", "l9 f + 2inf at 5"]),
        (f"unit mk5; {ROSTER}", "f mk5 main", ["f mk5-1 main", "f Thor main"]),
    ],
)
def test_the_app_asks_which_is_meant(before, line, meanings):
    offered = [played(before).play(choice).json for choice in choices(played(before), line)]
    assert offered == [played(before).play(meaning).json for meaning in meanings]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (BLAST, "c 3: hvy, forest"),
        (BLAST, "c 3: hvy and forest"),
        (BLAST, "c 3: hvy 2 forest"),
        (BLAST, "c 3: hvy road"),
        (BLAST, "c 3: 3inf/t town gev hvy/f"),
        (f"{DISABLED}; l 9; n; d 10", "c 3: hvy"),
        (LATER, "c 3: hvy1"),
        (LATER, "c 2: hvy 3: hvy/d"),
        ("turn", "l 9 f hwz"),
        (EARLIER, "l 9 hwz"),
        (f"{EARLIER}; l 9", "f hwz"),
    ],
)
def test_clear_lines_raise_no_question(before, line):
    assert choices(played(before), line) == []


@pytest.mark.parametrize(
    ("lines", "after"),
    [
        (f"{LATER}; c 3: hvy/d; 3", {"hvy1": "destroyed"}),
        (f"{LATER}; c 3: hvy/ok; 3", {"hvy1": "disabled", "hvy2": "disabled"}),
        (f"{LATER}; c 3: hvy1/ok; 3", {"hvy1": "disabled"}),
        (f"{LATER}; c 3: hvy 5: hvy/d; 3", {"hvy1": "disabled", "hvy2": "disabled"}),
        ("l 9; d 10; c 3: hvy/d; 3", {"hvy1": "destroyed"}),
        ("l 9; d 10; c 3: hvy/d; 1", {"hvy1": "disabled"}),
        ("l 9; d 10; c 2: hvy/f/d; 3", {"hvy1": "destroyed"}),
        ("l 9; d 10; c 2: heavy tank/d/forest; 3", {"hvy1": "destroyed"}),
        ("l 9 hvy; 2; d 10; c hvy/d at 3; 3", {"hvy1": "ready", "hvy2": "destroyed"}),
    ],
)
def test_a_d_destroys_only_what_was_already_disabled(lines, after):
    assert states(played(lines)) == after


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("c 3: inf/d", "never disables"),
        ("c hvy/f at 3 in town", "twice"),
    ],
)
def test_marks_that_cannot_be_meant_are_refused(line, cause):
    assert cause in played(BLAST).refuse(line)


@pytest.mark.parametrize("lines", ["l 9 f + hwz", "l 9; f + hwz", "l 9; fire + 1 howitzer", "l 9 f +hwz", "l9; f+hwz"])
def test_plus_adds_to_the_previous_shooters(lines):
    assert played(f"{EARLIER}; {lines}").shots() == ["gev1", "gev2", "hwz1"]


def test_plus_takes_another_of_a_type_and_rolls_them_all():
    assert played(f"{EARLIER}; l 9 f + gev = 2 2").shots() == ["gev3"]
    assert "no shots to repeat" in Table("l 9").refuse("f + hwz")


@pytest.mark.parametrize(
    ("first", "again", "same_as"),
    [
        ("l 14 gev at 9, hwz; 2 2", "l 18 f", "l 18 gev at 9, hwz"),
        ("l 14 gev at 9, hwz; 2 2", "l 7 f", "l 7 gev hwz"),
        ("l 14; at 5; gev; 2; at 14; hwz; 2", "l 18 f", "l 18 gev at 5, hwz"),
        ("l 14 gev at 9, hwz; 2 2", "l 18; at 12; f", "l 18; at 12; gev hwz"),
        ("l 14 gev at 9, hwz; 2 2", "l 18 gev at 3; f", "l 18 gev at 3, hwz"),
        ("l 14 gev hwz; hold gev1; 2", "l 18 f", "l 18 hwz"),
        (f"{ON_A_ROUTE}; hold gev1; 2", "l 0101 to 0909 by red f", "l 0101 to 0909 by red; hold gev1"),
        (f"{ON_A_ROUTE}; hold all", "l 0101 to 0909 by red f", "l 0101 to 0909 by red; hold all"),
        (f"{ON_A_ROUTE}; f hwz1 at 8; 2 2", "l 0101 to 0909 by red f", "l 0101 to 0909 by red hwz1 at 8"),
    ],
)
def test_f_repeats_where_shots_were_placed_and_who_held_fire(first, again, same_as):
    def shots(lines):
        table = played(f"{first}; d 3 2; turn; {lines}")
        return [(shot.shooter, shot.place) for shot in queued_shots(table.session.game)]

    assert shots(again) == shots(same_as)


@pytest.mark.parametrize(
    ("lines", "shots"),
    [("l 9 ogre", 8), ("l 9; f ogre main", 2), ("l 9 ogre; hold ogre secondary", 2)],
)
def test_ogre_is_the_one_on_the_roster(lines, shots):
    assert played(f"unit mk5 as Thor; {lines}").shots() == ["Thor"] * shots


def test_ogre_asks_which_if_there_is_not_just_one():
    assert choices(played("unit mk5 as Thor, mk3; l 9"), "gev ogre main") == [
        "fire gev, Thor main",
        "fire gev, mk3-1 main",
    ]
    assert played("unit gev as Ogre, mk5; l 9 ogre").shots() == ["Ogre"]
