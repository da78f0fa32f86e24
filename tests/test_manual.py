import re
import runpy

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.language.commands.catalogue import GROUPS
from fizzle.core.language.rules_file import changed_by, read_changes
from fizzle.core.referee import rule_on
from support.manual import GAMES_FOR_EXAMPLES, PAGES, blocks
from support.play import ROOT, Table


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
    refusals = []
    for lines in GAMES_FOR_EXAMPLES:
        try:
            rule_on(Table(*lines).session.record, line, lambda: 3)
        except Refusal as refusal:
            refusals.append(str(refusal))
    assert len(refusals) < len(GAMES_FOR_EXAMPLES), refusals
