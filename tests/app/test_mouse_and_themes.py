import pytest
from rich.color import ColorSystem
from textual import events

from fizzle.tui.drawing.styles import THEME_NAMES, style_of
from support.pilot import app
from support.play import WORKED_EXAMPLE

SIDES = ("red", "blue", "green", "yellow", "white")


async def point(referee, pane, text, kind=events.MouseDown):
    """At the first place in the pane that reads so."""
    box, rows = referee.box(pane), referee.text(pane).splitlines()
    y = next(y for y, row in enumerate(rows) if text in row)
    x = box.x + rows[y].index(text)
    referee.app.post_message(kind(None, x, box.y + y, 0, 0, 1, False, False, False))
    await referee.settle()


async def test_a_click_picks_a_unit_a_roll_or_a_hex():
    async with app("map 9x9", "u hvy 0505, gev 0808", "l 9", "f hvy1 gev1", "10", "11", size=(140, 40)) as referee:
        await point(referee, "interceptors", "hvy1")
        await referee.press("enter")
        assert "hvy1: Heavy Tank in 0505" in referee.prose("outcomes")
        await point(referee, "outcomes", "#1 Heavy Tank")
        await referee.press("enter")
        assert referee.typed == "fix 1 "
        await referee.press("escape")
        for letters, unit in (("GV", "gev1: GEV in 0808"), ("HV", "hvy1: Heavy Tank in 0505")):
            await point(referee, "map", letters)
            assert unit in referee.prose("map")


async def test_the_wheel_scrolls_the_pane_under_it_and_leaves_the_focus():
    async with app("unit 30 gev", *(f"note line {number}." for number in range(30))) as referee:
        for _ in range(6):
            await point(referee, "outcomes", "Outcomes", events.MouseScrollUp)
            await point(referee, "interceptors", "Interceptors", events.MouseScrollDown)
        assert "line 16." in referee.text() and "line 29." not in referee.text()
        assert "gev13 " in referee.text() and "gev1 " not in referee.text() and referee.focus == "entry"


async def test_a_ruling_is_copied():
    async with app(*WORKED_EXAMPLE[:4]) as referee:
        await referee.enter("6 9", "copy")
        assert "9 − 1 = 8: reduced explosion.\nPlace a small crater." in referee.app.clipboard
        await referee.keys("<f4><up><up><ctrl+x>")
        assert "#2 GEV (gev2) rolls 11, needs 12: near miss." in referee.app.clipboard
        await referee.enter("copy 99")
        assert "from 1 to 11" in referee.prose()


async def test_a_theme_is_remembered_between_games():
    def background(referee):
        """Of a pane, and of the entry line, which Textual styles."""
        places = (5, 5), (40, referee.app.entry.region.y)
        return [part for place in places for part in referee.app.screen.get_style_at(*place).bgcolor.triplet]

    async with app() as referee:
        assert max(background(referee)) < 50
        await referee.enter("theme light", "theme pink")
        assert min(background(referee)) > 200 and "dark, light, contrast" in referee.prose()
    async with app(game="another") as referee:
        assert min(background(referee)) > 200


@pytest.mark.parametrize("theme", THEME_NAMES)
def test_sides_differ_in_16_colours(theme):
    def nearest(colour):
        return colour.downgrade(ColorSystem.STANDARD).number

    colours = [nearest(style_of(theme, side).color) for side in SIDES]
    assert len({*colours, nearest(style_of(theme, "").bgcolor)}) == len(SIDES) + 1


@pytest.mark.parametrize(("theme", "least"), [("dark", 4.5), ("light", 4.5), ("contrast", 6)])
def test_text_stands_out_from_its_background_as_the_web_guidelines_measure_it(theme, least):
    def luminance(colour):
        linear = (
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.triplet.normalized
        )
        return 0.05 + sum(part * weight for part, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    for name in ("", "quiet", "notable", "grave", "good", "command", "banner", "bar quiet", *SIDES):
        style = style_of(theme, name)
        darker, lighter = sorted(map(luminance, (style.color, style.bgcolor)))
        assert lighter / darker >= least, name
