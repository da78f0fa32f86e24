"""The web server of the table's page. It has a thread of its own, so the referee never waits for a client."""

import asyncio
import logging
import secrets
import socket
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from threading import Thread

from aiohttp import web
from markupsafe import Markup

from fizzle.core.model.record import Record
from fizzle.core.views import table_page
from fizzle.core.views.public import Follower
from fizzle.core.views.table_page import body_of, page_around

MOST_CONNECTIONS = 112
"""It leaves the app files enough to save with."""
_BACKLOG = 48
_SECONDS_TO_WAIT_FOR_NEWS = 1
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Server": "Fizzle",
}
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


class PageServer:
    """Serves the page on a listening socket, from the moment it is made until `stop`."""

    def __init__(self, listener: socket.socket, secret: str) -> None:
        self._feed = Feed()
        self._stopping = asyncio.Event()
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda loop, context: None)
        self._thread = Thread(target=self._run, args=(listener, secret), name="share", daemon=True)
        self._thread.start()

    def show(self, name: str, record: Record) -> None:
        """Have the page show this game. It returns at once, and the record may then be played on."""
        self._loop.call_soon_threadsafe(self._feed.offer, name, record.fork())

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self, listener: socket.socket, secret: str) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener, secret))

    async def _serve(self, listener: socket.socket, secret: str) -> None:
        site = _Site(self._feed, secret)
        drawing = asyncio.create_task(self._feed.run())
        server = await self._loop.create_server(site, sock=listener, backlog=_BACKLOG)
        await self._stopping.wait()
        server.close()
        drawing.cancel()
        await site.hang_up()


class _Site(web.Server):
    """Answers requests. When there are too many connections the oldest is dropped, so none can keep a player out."""

    def __init__(self, feed: Feed, secret: str) -> None:
        silent = logging.Logger("share", logging.CRITICAL + 1)
        super().__init__(
            self._answer,
            handler_cancellation=True,
            logger=silent,
            access_log=None,
            auto_decompress=False,
            lingering_time=0,
        )
        self._feed = feed
        self._secret = secret
        self._files = {name: (files(table_page) / name).read_bytes() for name in table_page.FILES}
        self._open: dict[web.RequestHandler, asyncio.Transport] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._open[handler] = transport
        self._drop_the_oldest(MOST_CONNECTIONS)

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self._open.pop(handler, None)

    def _drop_the_oldest(self, most: int) -> None:
        while len(self._open) > most:
            self._open.pop(next(iter(self._open))).abort()

    async def hang_up(self) -> None:
        await asyncio.sleep(0)  # A connection that was just accepted has still to be made.
        self._drop_the_oldest(0)
        await asyncio.sleep(0)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        path = request.raw_path.partition("?")[0]
        secret, slash, name = path.removeprefix("/").partition("/")
        knows_the_secret = secrets.compare_digest(secret.encode(errors="replace"), self._secret.encode())
        if not (knows_the_secret and name in ("", "news", *self._files)):
            return _reply(b"There is nothing here. Ask the referee for the address.\n", status=404)
        if request.method != "GET":
            return _reply(b"This page only watches.\n", status=405, Allow="GET")
        if not slash:
            return _reply(b"", status=302, Location=f"/{self._secret}/")
        if name in self._files:
            return _reply(self._files[name], table_page.FILES[name])
        if not self._feed.page:
            await self._feed.changed.wait()
        if name == "news":
            return await self._news(request.query.get("after"))
        return _reply(self._feed.page, "text/html")

    async def _news(self, known: str | None) -> web.Response:
        """Reply with the body as soon as its version is not the known one, or after a short wait with nothing."""
        feed = self._feed
        if known == feed.version:
            with suppress(TimeoutError):
                await asyncio.wait_for(feed.changed.wait(), _SECONDS_TO_WAIT_FOR_NEWS)
        response = _reply(b"" if known == feed.version else feed.body)
        response.headers["Fizzle-Version"] = feed.version
        return response


def _reply(body: bytes, kind: str = "text/plain", status: int = 200, **headers: str) -> web.Response:
    response = web.Response(body=body, status=status, content_type=kind, charset="utf-8", headers=_HEADERS | headers)
    response.force_close()
    return response
