"""Reports for Discord and forums, single turns, the board as a picture, and the card."""

import re
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fizzle.core.model.standard import STANDARD
from fizzle.core.views.one_turn import chosen_turn
from fizzle.core.views.report import as_discord_report, as_forum_report, as_html_report, as_report
from fizzle.core.views.report.board_picture import as_picture
from fizzle.core.views.report.card import as_card
from support.pilot import app
from support.play import FIXTURES, Table, fizzle
from support.reports import Page

RIVER_LINE = (FIXTURES / "river-line.txt").read_text(encoding="utf-8").splitlines()
TWO_TURNS = [
    *("map gev", "side red", "unit mcrl 0304 0310", "side blue", "unit gev 1004, lt 2010", "turn 1 red"),
    *("launch mcrl1 to 1004", "hold all", "d 12", "note first", "turn 3 red"),
    *("launch mcrl2 to 2010", "hold all", "d 12", "note second", "turn"),
]
RUDE = "@everyone <@123> <#45> :smile: **b** ||s|| [url=http://x]y[/url] [b] <i> https://x.example `c` ~~d~~"


def messages(text):
    return text.rstrip("\n").split("\n---\n")


def as_discord_shows(text):
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


def test_the_river_line_is_a_few_messages_with_every_missile_and_no_table():
    parts = messages(as_discord_report("river", Table(*RIVER_LINE).session.record))
    assert len(parts) > 1 and all(0 < len(part) <= 2000 for part in parts)
    assert not any("|" in part or part.splitlines()[-1].startswith("#") for part in parts)
    assert all(f"**M{number}:** Launched" in "".join(parts) for number in range(1, 13))


@given(st.lists(st.sampled_from([*"@:*\\ -x😀", "---", "word "]), min_size=1, max_size=8), st.integers(1, 390))
def test_any_note_fits_the_messages_and_reads_as_it_was_typed(pieces, times):
    note = f"a{(''.join(pieces) * times)[:1900]}z"
    record = Table(f"note {note}").session.record
    parts = messages(as_discord_report("game", record))
    assert all(len(part.encode("utf-16-le")) <= 4000 for part in parts)
    shown = as_discord_shows("\n".join(parts).partition("**Note:** ")[2]).replace("\n… ", "")
    assert "".join(shown.split()) == "".join(note.split())


def test_users_text_is_no_mention_tag_or_markup():
    table = Table('side "@here [b]"', 'unit gev as "<@&1>[i]"', "launch 9", "fire gev = 11", "d 12", f"note {RUDE}")
    discord = as_discord_report("@everyone", table.session.record)
    assert RUDE in as_discord_shows(discord)
    assert not re.search(r"@[\w&!]|#\w|:\w+:|://|(?<!\\)[<\[|~`]", discord)
    forum = as_forum_report("[img]x[/img]", table.session.record)
    assert set(re.findall(r"\[/?([^]]*)\]", forum)) == {"b", "u"}
    assert not re.search(r"@\w|<", forum) and "everyone" in forum


@pytest.mark.parametrize("write", [as_discord_report, as_forum_report, as_picture])
def test_a_hidden_unit_is_in_no_post_or_picture(write):
    table = Table(*TWO_TURNS, "unit ninja 0522 as Ghost hidden", "note ghost moves north")
    assert "ghost" not in write("game", table.session.record).casefold()
    assert "ghost" in write("game", table.play("set Ghost seen").session.record).casefold()


def test_the_html_report_draws_no_hidden_unit():
    record = Table(*TWO_TURNS[:5], "unit ninja 0305 as Ghost hidden", *TWO_TURNS[5:]).session.record
    assert "<figure>" in as_html_report("game", record) and "Ghost" not in as_html_report("game", record)


@pytest.mark.parametrize("write", [as_report, as_html_report, as_discord_report, as_forum_report])
def test_a_report_on_one_turn_has_nothing_of_the_others(write):
    record = Table(*TWO_TURNS).session.record
    first, between, last = (write("game", record, turn=turn) for turn in (1, 3, chosen_turn(record, "last")))
    for text, own, other in [(first, "M1 gev1 first", "M2 lt1 second"), (last, "M2 lt1 second", "M1 gev1 first")]:
        text = re.sub("<style>.*</style>|<svg.*</svg>", "", text, flags=re.DOTALL)
        assert all(word in text for word in own.split()) and not any(word in text for word in other.split())
    assert "turn 3, red" in last and "Points: 3 from blue" in last
    assert "turn 2, red" in between and "No missile was launched" in between


def test_the_picture_of_a_turn_shows_the_board_as_it_was_then():
    record = Table(*TWO_TURNS).session.record
    titles = [
        [each.text for each in ElementTree.fromstring(as_picture("a<b", record, turn)).findall(".//{*}title")]
        for turn in (2, 5, None)
    ]
    assert "2010: lt1 (ready)" in titles[0] and "2010: lt1 (destroyed)" in titles[1]
    assert titles[2][0] == "a<b: turn 3, blue" and not any("lt1" in title for title in titles[2])


def test_the_command_line_writes_each_form():
    fizzle("run", "-", "--game", "club", stdin="\n".join(TWO_TURNS))
    assert "M1" not in fizzle("export", "club", "--discord", "--turn", "last").stdout
    assert "[b]M1:[/b]" in fizzle("export", "club", "--bbcode", "--turn", "1").stdout
    for name in ("b.svg", "B.PNG"):
        assert fizzle("export", "club", "--board", "--output", name).returncode == 0
    width = int(ElementTree.parse("b.svg").getroot().get("width"))
    picture = Path("B.PNG").read_bytes()
    assert picture.startswith(b"\x89PNG") and struct.unpack(">I", picture[16:20]) == (2 * width,)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--turn 2", "no turn 2"),
        ("--turn 0", "no turn 0"),
        ("--turn x", "takes a number"),
        ("--turn last", "No missile"),
        ("--script --turn 1", "Only a report or a picture"),
        ("--board --output b.jpg", ".png or .svg"),
        ("--board --output b.png", "no map"),
    ],
)
def test_a_bad_export_is_refused_and_writes_nothing(flags, cause):
    fizzle("run", "-", "--game", "club", stdin="note x")
    done = fizzle("export", "club", *flags.split())
    assert done.returncode == 2 and cause in done.stderr and not (done.stdout or list(Path().glob("b.*")))


def test_a_hex_keeps_its_boards_capital_in_a_story():
    table = Table("map G1 S1", "launch G1-2010 to S1-0510", "d 12")
    assert "Full blast at S1-0510." in as_report("g", table.session.record)


async def test_the_app_says_what_an_export_leaves_out():
    async with app(*TWO_TURNS, "unit ninja 1515 hidden") as referee:
        await referee.enter("export html")
        assert "Left out: the hidden units (ninja1)" in referee.prose()
        await referee.enter("export html secrets")
        assert "It holds secrets" in referee.prose()


async def test_the_app_writes_each_form_and_copies_a_turn(clipboard):
    async with app(*TWO_TURNS) as referee:
        await referee.enter("export discord turn 1 red", "export bbcode turn last", "export board", "export card")
        await referee.enter("export turn 1 one.svg", "copy turn")
        assert "as 1 Discord message" in referee.prose()
    assert "M1" in Path("test-turn-1-red-discord.txt").read_text(encoding="utf-8")
    assert "M2" in Path("test-turn-3-red-bbcode.txt").read_text(encoding="utf-8")
    assert Path("test-board.png").read_bytes().startswith(b"\x89PNG")
    assert "turn 1, red" in Path("one.svg").read_text(encoding="utf-8")
    assert "Cruise missiles" in Path("test-card.html").read_text(encoding="utf-8")
    copied = clipboard.read_text(encoding="utf-8")
    assert "**M2:**" in copied and "second" in copied and "M1" not in copied


def test_the_card_has_the_tables_of_the_rules_in_force():
    card = Page(as_card(STANDARD))
    assert card.rows("Needs")["Howitzer"] == {"Shooter": "Howitzer", "Needs": "11+", "Range": "8"}
    assert card.rows("Effect")["Reduced explosion"]["2d6, less that"] == "8–11"
    assert list(card.rows("Distance, plus cover")["Infantry"].values())[1:] == ["X", "2-1", "1-1", "·", "·", "·"]
    rules = Table("rule fizzle.start = 5", "rule units.hwz.range = 9", 'rule units.hwz.name = "<b>"').session.game.rules
    card = Page(as_card(rules))
    assert card.rows("Needs")["<b>"]["Range"] == "9" and any("starts at 5" in text for text in card.texts)


@pytest.mark.parametrize("write", [as_discord_report, as_forum_report])
@pytest.mark.parametrize("address", ["discord.gg/abc", "www.example.com", "https://example.com"])
def test_an_address_in_a_note_is_no_link(write, address):
    post = write("g", Table(f"note see {address}").session.record)
    assert address in post.replace("\u200b", "") and not re.search(r"[a-z]\.[a-z]|://", post)


def test_a_unit_that_has_recovered_is_not_reported_as_still_disabled():
    table = Table("side red", "side blue", "unit hvy", "turn 1 red", "l 9 by red", "d 12", "c 3: hvy1", "3")
    assert "Still disabled: 1" in as_forum_report("g", table.session.record)
    report = as_forum_report("g", table.play("turn 2 blue").session.record)
    assert "Still disabled" not in report and "recovered" in report
