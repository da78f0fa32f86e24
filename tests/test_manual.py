import re
import runpy

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.language.commands.catalogue import GROUPS
from fizzle.core.language.rules_file import changed_by, read_changes
from fizzle.core.referee import rule_on
from support.play import ROOT, WORKED_EXAMPLE, Table

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    written = page.read_text(encoding="utf-8").partition("<!-- generated -->")[0]
    return re.findall(f"```{language}\n(.*?)```", written, re.DOTALL)


def test_the_generated_pages_are_up_to_date():
    for page, text in runpy.run_path(ROOT / "docs" / "make.py")["pages"]().items():
        assert page.read_text(encoding="utf-8") == text, "run python docs/make.py"


@pytest.mark.parametrize(
    "script", [block for page in PAGES for block in blocks(page, "text")], ids=lambda text: text[:7]
)
def test_the_scripts_in_the_manual_play(script):
    assert Table(*script.splitlines()).json["missiles"]


def test_the_house_rules_in_the_manual_apply():
    (toml,) = blocks(ROOT / "docs" / "house-rules.md", "toml")
    assert changed_by(read_changes(toml)).units["railgun"].range == 12


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("line", [form for group in GROUPS for command in group.commands for form in command.forms])
def test_every_example_in_the_help_is_accepted_at_some_point_of_a_game(line):
    roster = ["map gev", "unit hvy 0712, gev, mcrl 0101", "unit mk5 as Thor"]
    games = [
        roster,
        ["side red", "launch 9", "launch 9", "fire 3 gev", "note x", "undo"],
        ["launch 9", "unit mk5 as Thor", "fire 20 gev", "2 " * 20],
        ["map gev", "launch 0101 to 0712"],
        ["map gev", "unit hvy 0712", "launch 0101 to 0712"],
        ["side red", "unit hvy"],
        ["map gev", "unit mcrl 0101, mk5 0712 as Thor"],
        [*roster, "launch 9"],
        ["nuke", "d"],
        [*WORKED_EXAMPLE, "fix 1 12", "2"],
        ["nuke", "d", "12"],
        ["unit gev", "launch 9", "d", "12", "caught hvy at 1"],
        ["unit mk5 as Thor", "launch 9", "d 12", "caught Thor at 2"],
        ["launch 9", "fire gev = 2", "d 3 2"],
        ["launch 9", "fire gev = 2", "d 3 2", "launch 9"],
    ]
    refusals = []
    for lines in games:
        try:
            rule_on(Table(*lines).session.record, line, lambda: 3)
        except Refusal as refusal:
            refusals.append(str(refusal))
    assert len(refusals) < len(games), refusals
