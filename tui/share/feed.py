"""The latest body of the page, made once for each change and shared by all who watch."""

import asyncio
from hashlib import sha256

from markupsafe import Markup

from fizzle.core.model.record import Record
from fizzle.core.views.public.following import Follower
from fizzle.core.views.table_page import body_of, page_around

_PAUSE = 0.015
"""Seconds to wait before drawing, so that the referee's screen is written first and a burst of lines is drawn once."""
_CANNOT_BE_DRAWN = Markup("<p>Fizzle cannot draw the game just now. The page goes on at the next line that it can.</p>")


class Feed:
    def __init__(self) -> None:
        self.page = b""
        self.body = b""
        self.version = ""
        self.changed = asyncio.Event()
        """Set when the page next changes, and then replaced."""
        self._follower = Follower()
        self._games: asyncio.Queue[tuple[str, Record]] = asyncio.Queue()

    def offer(self, name: str, record: Record) -> None:
        self._games.put_nowait((name, record))

    async def run(self) -> None:
        """Render the latest offered game for ever, skipping older ones, and set `changed` whenever the page differs."""
        while True:
            game = await self._games.get()
            await asyncio.sleep(_PAUSE)
            while not self._games.empty():
                game = self._games.get_nowait()
            body = self._draw(*game)
            encoded = body.encode(errors="replace")
            # A line about a hidden unit changes nothing here, so the table does not even learn that there was one.
            if encoded != self.body:
                self.body, self.page = encoded, page_around(body).encode(errors="replace")
                self.version = sha256(encoded).hexdigest()[:16]
                self.changed.set()
                self.changed = asyncio.Event()

    def _draw(self, name: str, record: Record) -> Markup:
        try:
            return body_of(name, self._follower.follow(record))
        except Exception:  # A fault in a drawing must neither end the page nor reach the referee's screen.
            self._follower = Follower()
            return _CANNOT_BE_DRAWN
