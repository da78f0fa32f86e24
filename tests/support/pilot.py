"""Driving the app through Textual's Pilot."""

import re
from contextlib import asynccontextmanager

from fizzle.core.views.snapshot import snapshot
from fizzle.saves.folder import SavesFolder
from fizzle.tui.app import FizzleApp
from fizzle.tui.desk import Desk


class Referee:
    def __init__(self, pilot):
        self.pilot, self.app, self.table = pilot, pilot.app, pilot.app.table

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def keys(self, keys):
        """Letters, and named keys such as <enter>."""
        await self.press(*(named or letter for named, letter in re.findall(r"<([a-z0-9+]+)>|(.)", keys)))

    async def type(self, text):
        self.app.focused.insert_text_at_cursor(text)
        await self.pilot.pause()

    async def enter(self, *lines):
        for line in lines:
            await self.type(line)
            await self.press("enter")

    def text(self, widget=None):
        """What is on the screen, or in one pane of it."""
        region = widget.region if widget else self.app.screen.region
        strips = self.app.screen._compositor.render_strips()[region.y : region.bottom]
        return "\n".join(strip.crop(region.x, region.right).text for strip in strips)

    def prose(self, widget=None):
        """The same without borders and line breaks."""
        return " ".join(self.text(widget).translate(dict.fromkeys(map(ord, "│┃▌"))).split())

    @property
    def json(self):
        return snapshot(self.table.session.game)

    @property
    def last_line(self):
        return self.table.session.record.entries[-1].text

    @property
    def focus(self):
        return self.app.focused.id


@asynccontextmanager
async def app(*lines, size=(80, 24), game="test", demo=False):
    """The app, opened on a game in which those lines have been played."""
    desk = Desk(None if demo else SavesFolder(), seed=1)
    words = [] if demo else desk.start(game)
    with desk.session.batch():
        for line in lines:
            desk.session.play(line)
    try:
        async with FizzleApp(desk, words).run_test(size=size) as pilot:
            await pilot.pause()
            yield Referee(pilot)
    finally:
        desk.session.close()
