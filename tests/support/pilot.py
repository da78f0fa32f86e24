"""Driving the app through Textual's Pilot."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from fizzle.core.views.snapshot import snapshot
from fizzle.saves.folder import SavesFolder
from fizzle.tui.app import FizzleApp
from fizzle.tui.games.workspace import Workspace


class Referee:
    def __init__(self, pilot):
        self.pilot, self.app, self.controller = pilot, pilot.app, pilot.app.controller

    def send(self, *keys):
        """All at once, as a quick typist would. Pilot would wait for the app after each."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))

    async def press(self, *keys):
        self.send(*keys)
        await self.settle()

    async def settle(self):
        for _ in range(2):
            done = asyncio.Event()
            self.app.call_later(done.set)
            while not done.is_set():
                assert self.app.return_code is None, "the app has ended"
                await asyncio.sleep(0.001)
        while self.app.frame.is_unfinished:
            await asyncio.sleep(0.02)
        await self.app.workers.wait_for_complete()
        await self.pilot.pause(0)

    async def keys(self, keys):
        """Letters, and named keys such as <enter>. At <wait>, the referee waits for the screen."""
        for burst in keys.split("<wait>"):
            await self.press(*(named or letter for named, letter in re.findall(r"<([a-z0-9+]+)>|(.)", burst)))

    async def type(self, text):
        await self.press(*text)

    async def enter(self, *lines):
        await self.press(*(key for line in lines for key in (*line, "enter")))

    def box(self, pane):
        return next(box for each, box in self.app.frame.boxes.items() if each.name == pane)

    def text(self, pane=None):
        """What is on the screen, or in one pane of it."""
        x, y, width, height = self.box(pane) if pane else self.app.screen.region
        strips = self.app.screen._compositor.render_strips()[y : y + height]
        return "\n".join(strip.crop(x, x + width).text for strip in strips)

    def prose(self, pane=None):
        """The same without borders and line breaks."""
        return " ".join(self.text(pane).translate(dict.fromkeys(map(ord, "│┃▌"))).split())

    @property
    def game(self):
        return self.controller.session.game

    @property
    def json(self):
        return snapshot(self.game)

    @property
    def typed(self):
        return self.app.entry.value

    @property
    def last_line(self):
        return self.controller.session.record.entries[-1].text

    @property
    def focus(self):
        return self.controller.focus.active.name if self.controller.focus.active else "entry"


@asynccontextmanager
async def app(*lines, size=(80, 24), game="test", demo=False):
    """The app, opened on a game in which those lines have been played."""
    workspace = Workspace(None if demo else SavesFolder(), seed=1)
    words = [] if demo else workspace.start(game)
    if lines:
        words = words[:1]  # The advice for an empty game no longer applies.
    with workspace.session.batch():
        for line in lines:
            workspace.session.play(line)
    try:
        async with FizzleApp(workspace, words).run_test(size=size) as pilot:
            await pilot.pause()
            yield Referee(pilot)
    finally:
        workspace.close()
