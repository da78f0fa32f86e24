"""Rewrites the screenshots, from the real app, and the generated parts of the manual: python docs/make.py"""

import asyncio
import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from fizzle.core.language.catalogue import GROUPS, described_forms
from fizzle.core.model.standard import STANDARD
from fizzle.core.views.tables.rule_tables import rule_tables
from fizzle.saves.folder import SavesFolder
from fizzle.saves.format import VERSION, Save
from fizzle.saves.session import Session
from fizzle.tui.app import FizzleApp
from fizzle.tui.control.general_keys import KEYS_BY_PANE
from fizzle.tui.games.loading import play_lines
from fizzle.tui.games.workspace import Workspace
from fizzle.tui.panes.base.keys import key_rows
from fizzle.tui.share.sharing import Sharing

DOCS = Path(__file__).parent
SCHEMA = DOCS / f"save-format-{VERSION}.schema.json"
MARKER = "<!-- generated -->\n"


def commands() -> Iterator[str]:
    """Each command's first example, or two if it has many, and each pane's keys. The app's help has the rest."""
    for group in GROUPS:
        yield f"\n## {group.title}\n\n| Line | Does |\n|---|---|"
        for forms in map(described_forms, group.verbs):
            yield from (f"| `{line}` | {does} |" for line, does in forms[: 2 if len(forms) > 4 else 1])
    yield "\n## Keys\n\nF1 also gives the line to type in place of a key.\n\n| Where | Keys |\n|---|---|"
    for place, keys in KEYS_BY_PANE.items():
        if listed := "; ".join(f"`{signs}` {label}" for signs, label, _ in key_rows(keys)):
            yield f"| {place} | {listed} |"


def tables() -> Iterator[str]:
    for title, lines in rule_tables(STANDARD).items():
        is_prose = not any("  " in line for line in lines)
        yield f"\n### {title}\n"
        yield from (f"- {line}" for line in lines) if is_prose else ("```text", *lines, "```")


def pages() -> dict[Path, str]:
    """Each page as it should read: its own text down to the marker, and the generated text below."""
    parts = {DOCS / "commands.md": commands(), DOCS / "rules.md": tables()}
    return {
        path: path.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER + "\n".join(lines) + "\n"
        for path, lines in parts.items()
    }


def schema() -> object:
    """The stored shape. It has no class's name or docstring in it, so that only a change of shape changes it."""
    whole = msgspec.json.schema(Save, schema_hook=lambda _hex: {"type": "string"})

    def plain(node: object, is_fields: bool = False) -> object:
        if isinstance(node, list):
            return [plain(each) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            node = whole["$defs"][node["$ref"].rpartition("/")[2]] | {k: v for k, v in node.items() if k != "$ref"}
        wording = () if is_fields else ("title", "description", "discriminator", "$defs")
        return {key: plain(value, key == "properties") for key, value in node.items() if key not in wording}

    return json.loads(msgspec.json.encode(plain(whole)))


def evening_screens() -> dict[str, list[str]]:
    """Each picture of evening.md, by name, with all the lines that the story has typed by then."""
    story = (DOCS / "evening.md").read_text(encoding="utf-8")
    typed: list[str] = []
    screens = {}
    for lines, picture in re.findall(r"```keys\n(.*?)```|\(images/([\w-]+)\.svg\)", story, re.DOTALL):
        typed += lines.splitlines()
        if picture:
            screens[picture] = list(typed)
    return screens


async def screenshot(name: str, size: tuple[int, int], lines: Sequence[str], typing: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(SavesFolder(folder), seed=1)
        workspace.start("friday-night")
        with closing(workspace.session):
            app = FizzleApp(workspace)
            async with app.run_test(size=size) as pilot:
                for line in lines:
                    app.controller.play(line)
                    app.paint()
                    while app.frame.is_unfinished:
                        await asyncio.sleep(0.05)
                    if app.controller.dice.view.asking.is_about_the_turn or workspace.session.game.unchecked:
                        app.controller.submit()
                app.paint()
                await pilot.press(*typing)
                while app.frame.is_unfinished:
                    await asyncio.sleep(0.05)
                await pilot.pause()
                svg = app.export_screenshot()
    # The picture should fetch nothing, so it uses the reader's own monospaced font.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL).replace(
        "Fira Code", "DejaVu Sans Mono, Menlo, Consolas"
    )
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (DOCS / "images" / f"{name}.svg").write_text(svg, encoding="utf-8")


def table_screenshot(lines: Sequence[str]) -> None:
    """Photograph the table's page after these lines, as a television would show it. It needs Chromium."""
    from playwright.sync_api import sync_playwright

    session = Session()
    play_lines(session, lines)
    with (
        closing(Sharing(None, 0, lan=False, way_out="")) as sharing,
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=shutil.which("chromium"))) as browser,
    ):
        sharing.show("friday-night", session.record)
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(sharing.local_address)
        page.screenshot(path=DOCS / "images" / "table.png")


if __name__ == "__main__":
    if not SCHEMA.exists():  # A format's schema is written once, and never renewed.
        SCHEMA.write_text(json.dumps(schema(), indent=1) + "\n", encoding="utf-8")
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8")
    for picture, typed in evening_screens().items():
        asyncio.run(screenshot(picture, (80, 24), typed, ""))
    setup = f'load "{DOCS / "examples" / "river-line-setup.txt"}"'
    asyncio.run(screenshot("map", (140, 40), [setup, "l mcrl1 to 1708", "hold all", "d 3 9"], "4"))
    river_line = (DOCS / "examples" / "river-line-setup.txt").read_text(encoding="utf-8").splitlines()
    table_screenshot([*river_line, "turn 1 red", "l mcrl10 to 1407", "7 10 5 4"])
    asyncio.run(screenshot("aim", (140, 40), [setup, "set HQ points 30", "aim mcrl12"], ""))
    asyncio.run(screenshot("plan", (140, 40), [setup, "plan mcrl8 to 1914", "plan mcrl8 to 1914 safest"], ""))
