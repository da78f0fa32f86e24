import html
import re
import runpy

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.language.catalogue import GROUPS
from fizzle.core.language.house_rules import read_changes
from fizzle.core.referee import rule_on
from fizzle.core.rules.rules_file import changed_by
from support.manual import GAMES_FOR_EXAMPLES, LINES_OF_1_2, PAGES, blocks
from support.pilot import app
from support.play import ROOT, Table


def test_the_generated_pages_are_up_to_date():
    for page, text in runpy.run_path(ROOT / "docs" / "make.py")["pages"]().items():
        assert page.read_text(encoding="utf-8") == text, "run python docs/make.py"


@pytest.mark.parametrize(
    "script", [block for page in PAGES for block in blocks(page, "text")], ids=lambda text: text[:7]
)
def test_the_scripts_in_the_manual_play(script):
    assert Table(*script.splitlines()).json["missiles"]


async def test_the_evening_plays_as_it_is_told():
    """Each line is accepted, each quotation is on the screen, and each picture has the same prompt and answer."""
    story = (ROOT / "docs" / "evening.md").read_text(encoding="utf-8")
    parts = re.findall(r"```keys\n(.*?)```|“(.*?)”|\((images/[\w-]+\.svg)\)", story, re.DOTALL)
    assert all(any(kind) for kind in zip(*parts, strict=True))
    async with app(game="friday-night") as referee:
        for lines, quotation, picture in parts:
            for line in lines.splitlines():
                await referee.enter(line)
                assert (referee.focus, referee.typed) == ("entry", ""), line
            assert " ".join(quotation.split()) in referee.prose()
            if picture:
                svg = (ROOT / "docs" / picture).read_text(encoding="utf-8")
                drawn = html.unescape("".join(re.findall(r"<text [^>]*>([^<]*)</text>", svg)))
                for row in re.findall("[▌┃].*", referee.text()):
                    assert "".join(row.split()) in "".join(drawn.split()), "run python docs/make.py"


async def test_each_line_that_the_readme_teaches_is_accepted_without_a_question():
    ruling, blast, with_a_map = blocks(ROOT / "README.md", "(?:text|keys)")
    async with app() as referee:
        for block, told in ((ruling, "a full blast"), (blast, "disabled"), (with_a_map, "Roll 2d6 for the Heavy Tank")):
            for line in block.splitlines():
                await referee.enter(line)
                assert (referee.focus, referee.typed) == ("entry", ""), line
                assert "could mean" not in referee.prose(), line
            assert told in referee.prose()


@pytest.mark.parametrize(("lines", "line"), LINES_OF_1_2, ids=[line for _, line in LINES_OF_1_2])
def test_each_example_in_the_manual_of_1_2_is_still_played(lines, line):
    table = Table(*lines)
    before = table.session.game
    assert table.play(line).session.game != before


def test_the_house_rules_in_the_manual_apply():
    (toml,) = blocks(ROOT / "docs" / "house-rules.md", "toml")
    assert changed_by(read_changes(toml)).units["railgun"].range == 12


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_link_to_a_heading_finds_it():
    for page in PAGES:
        for name, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
            headings = re.findall(r"^#+ (.*)", (page.parent / (name or page.name)).read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], page


@pytest.mark.parametrize("line", [form for group in GROUPS for command in group.verbs for form in command.forms])
def test_every_example_in_the_help_is_accepted_at_some_point_of_a_game(line):
    refusals = []
    for lines in GAMES_FOR_EXAMPLES:
        try:
            rule_on(Table(*lines).session.record, line, lambda: 3)
            return
        except Refusal as refusal:
            refusals.append(str(refusal))
    pytest.fail("\n".join(refusals))
