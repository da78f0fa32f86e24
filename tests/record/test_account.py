"""The account of a missile, and the views that draw it."""

import re
from collections import Counter
from random import Random

import pytest

from fizzle.core.rules.blast.account import account_of
from fizzle.core.views.public import public_record
from fizzle.core.views.report import as_discord_report, as_forum_report, as_html_report, as_report
from fizzle.core.views.report.board_picture import as_picture
from fizzle.core.views.table_page import body_of
from support.play import DICE_FOR, Table
from support.sharing import words_of

WRITERS = [as_report, as_html_report, as_discord_report, as_forum_report]
FIELD = ["map gev", "side red", "unit mcrl 0304", "side blue", "unit hvy 1004, gev 1405", "turn 1 red"]
PARTS = {
    "squad": "squads",
    "main": "main",
    "secondary": "secondary",
    "AP": "ap",
    "missile": "missile",
    "tread": "treads",
}


def account(table, name="M1"):
    return account_of(table.session.game, name)


def plain(write, table):
    text = write("g", table.session.record)
    if write is as_html_report:
        return words_of(re.sub("<(style|figure)>.*?</\\1>", "", text, flags=re.DOTALL))
    return " ".join(re.sub(r"\[/?[bu]\]|[*\\\u200b…]", "", text).split())


def test_each_die_has_its_roller():
    table = Table(*FIELD, "unit mk5 0805", "launch mcrl1 to 1105", "hold all", "fire hvy1")
    rollers = [account(table).roller]
    rollers += [account(table.play(line)).roller for line in ("12", "6", "3", "9")]
    assert rollers == ["blue", "blue", "red", "red", "blue"]
    assert account(Table("side red", "side blue", "turn 1 blue", "nuke", "d")).roller == "blue"
    assert account(Table("side red", "side blue", "turn 1 blue", "launch 9 2gev")).roller == "red"


def test_a_missile_that_waits_or_is_shot_down_is_not_on_its_target():
    table = Table(*FIELD, "unit mcrl 0320 as Late", "launch mcrl1 to 2004", "launch Late to 2020")
    assert (account(table, "M2").hex.name, account(table, "M2").flown) == ("0320", ())
    first = account(table.play("12", "1"))
    assert first.missile.status == "shot_down" and first.flown[-1] == first.hex != first.missile.target


def test_a_barred_missile_is_in_its_launch_hex_in_every_view():
    table = Table("map gev", "side red", "unit mcrl 1101 0110", "launch mcrl1 to 1110", "launch mcrl2 to 2210", "d 12")
    assert table.pending["kind"] == "route"
    assert (account(table, "M2").hex.name, account(table, "M2").flown) == ("0110", ())
    record = public_record(table.session.record)
    page = body_of("g", record)
    # Hex 0110 is one column of 30 across, and ten rows of 34.64 down.
    assert re.search(r'translate\(30.0,346.4\)"><g transform="rotate\(\d+\)"><path class="missile"', page)
    for view in (page, as_picture("g", record)):
        assert re.findall(r'<polyline class="unflown"[^>]*points="(\S+)', view) == ["30.0,346.4"]


@pytest.mark.parametrize("write", WRITERS)
def test_a_blast_with_no_map_is_reported_by_what_it_caught(write):
    table = Table("side red", "unit hvy", "launch 9", "d 12")
    assert "left to the table" not in plain(write, table.play("caught hvy1, town, road at 1", "roll all"))
    text = plain(write, table)
    assert "Turned to rubble: 1 hex" in text and "Town destroyed: 1 hex" in text and "one at 1 from M1" in text


def test_the_score_says_that_nothing_was_listed():
    assert "M1 was left to the table" in Table("unit hvy", "launch 9", "d 12", "score").said


def test_a_long_forum_report_is_split():
    table = Table(*(f"note {number} {'word ' * 200}" for number in range(20)))
    posts = as_forum_report("g", table.session.record).split("\n---\n")
    assert len(posts) > 1 and max(len(post.replace("\n", "\r\n")) for post in posts) < 10_000
    assert "".join(posts).count("word") == 20 * 200


def random_blasts(random):
    """Play a turn's blasts of any kind. Yield the table after each, all that was said, and the roster before it.

    Unit names are like Uax. The same units may be caught again, even disabled or damaged.
    """
    is_mapped = random.random() < 0.5
    table = Table(*(["map gev"] if is_mapped else []), "side red", "side blue")
    rows = {f"U{letter}x": random.randint(9, 14) for letter in "abcdefgh"}
    for name, row in rows.items():
        kind = random.choice(["hvy", "gev", "inf", "inf", "mk3"])
        table.play(f"unit {kind} {f'10{row:02}' if is_mapped else ''} as {name}")
        if kind == "inf":
            table.play(f"set {name} squads {random.randint(2, 3)}")
    for outcome, centre in zip(random.sample(["full", "reduced", "second_stage"], 3), (9, 14, 11), strict=True):
        before, said = dict(table.session.game.units), ""
        lines = ["nuke by red", f"detonate at 10{centre:02}" if is_mapped else "detonate", DICE_FOR[outcome], "y"]
        away = {name: abs(row - centre) for name, row in rows.items() if before[name.casefold()].alive}
        away = {name: distance for name, distance in away.items() if outcome != "second_stage" or not distance}
        if away and not is_mapped:
            lines.append("caught " + " ".join(f"{distance}: {name}" for name, distance in away.items()))
        for line in lines:
            said += table.play(line).said
        while table.pending:
            said += table.play(str(random.randint(1, 6))).said
        yield table, said, before.values()


def section(text, start, ends):
    return " ".join(re.findall(f"{start}(.*?)(?={ends}|$)", text, re.DOTALL))


def names(text):
    return set(re.findall(r"U[a-h]x", text))


def by_unit(text):
    """The words that follow each unit's name."""
    return re.findall(r"(U[a-h]x)(.*?)(?=U[a-h]x|$)", text, re.DOTALL)


def on_a_checklist(text):
    ends = "Remove|Flip to disabled|Mark off"
    marks = Counter()
    for name, words in by_unit(text.partition("Mark off")[2]):
        marks.update({(name, part): int(a) - int(b) for part, a, b in re.findall(r"(\w+) (\d+) → (\d+)", words)})
    return names(section(text, "Remove", ends)), names(section(text, "Flip to disabled", ends)), marks


def in_a_report(text, heading):
    ends = r"\b[A-Z][a-z]+(?: by missiles)?:|The score"
    destroyed, disabled, damaged = (
        section(text, heading.format(fate), ends) for fate in ("Destroyed", "Disabled", "Damaged")
    )
    marks = Counter()
    for name, words in by_unit(damaged):
        marks.update({(name, PARTS[part]): int(n) for n, part in re.findall(rf"(\d+) ({'|'.join(PARTS)})", words)})
    return names(destroyed), names(disabled), marks


def difference(before, game):
    """Who was destroyed and who disabled, and what the survivors lost."""
    pairs = [(was, game.units[was.key]) for was in before if was.alive]
    lost = Counter()
    for was, now in pairs:
        lost.update({(was.name, part): had - now.strength[part] for part, had in was.strength.items() if now.alive})
    changed = [now for was, now in pairs if was.state != now.state]
    return {now.name for now in changed if not now.alive}, {now.name for now in changed if now.alive}, +lost


@pytest.mark.parametrize("seed", range(15))
def test_the_losses_in_every_view_are_the_difference_between_the_rosters(seed):
    first = None
    for number, (table, said, before) in enumerate(random_blasts(Random(seed)), 1):
        first = first or before
        lost, lost_in_all = difference(before, table.session.game), difference(first, table.session.game)
        assert on_a_checklist(said.partition("At the table")[2]) == lost
        page = words_of(section(body_of("g", public_record(table.session.record)), "At the table", "</section>"))
        assert on_a_checklist(section(page, f"For M{number}", "For M")) == lost
        for write in WRITERS:
            text = plain(write, table)
            assert in_a_report(text, "{} by missiles:") == lost_in_all
            assert in_a_report(text.partition(f"M{number}: Set off")[2].partition("Appendix")[0], "{}:") == lost
    assert any(lost_in_all)
