"""The web server of the table's page. It has a thread of its own, so the referee never waits for a client."""

import asyncio
import logging
import secrets
import socket
from contextlib import suppress
from importlib.resources import files
from threading import Thread

from aiohttp import web

from fizzle.core.model.record import Record
from fizzle.core.views import table_page
from fizzle.tui.share.feed import Feed

MOST_VIEWERS = 64
MOST_OTHERS = 48
"""How many connections that are not yet viewers may be open. Both limits leave the app files enough to save with."""
_BACKLOG = 48
_SEND_BUFFER = 1 << 17
_HEARTBEAT = b"event: alive\ndata: .\n\n"
_SECONDS_BETWEEN_HEARTBEATS = 10
_SECONDS_OF_PATIENCE = 30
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


class PageServer:
    """Serves the page on a listening socket, from the moment it is made until `stop`."""

    def __init__(self, listener: socket.socket, secret: str) -> None:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)  # Little that is stale can queue.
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
        """Close the port and every connection."""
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
        self._viewers: dict[web.RequestHandler, asyncio.Transport] = {}
        self._others: dict[web.RequestHandler, asyncio.Transport] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._others[handler] = transport
        _drop_the_oldest(self._others, MOST_OTHERS)

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self._others.pop(handler, None)
        self._viewers.pop(handler, None)

    async def hang_up(self) -> None:
        await asyncio.sleep(0)  # A connection that was just accepted has still to be made.
        _drop_the_oldest(self._viewers, 0)
        _drop_the_oldest(self._others, 0)
        await asyncio.sleep(0)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        path = request.raw_path.partition("?")[0]
        secret, slash, name = path.removeprefix("/").partition("/")
        knows_the_secret = secrets.compare_digest(secret.encode(errors="replace"), self._secret.encode())
        if not (knows_the_secret and name in ("", "events", *self._files)):
            return _reply(b"There is nothing here. Ask the referee for the address.\n", status=404)
        if request.method != "GET":
            return _reply(b"This page only watches.\n", status=405, Allow="GET")
        if not slash:
            return _reply(b"", status=302, Location=f"/{self._secret}/")
        if name in self._files:
            return _reply(self._files[name], table_page.FILES[name])
        if not self._feed.page:
            await self._feed.changed.wait()
        if name == "events":
            return await self._stream(request)
        return _reply(self._feed.page, "text/html")

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        """Send each new body to one viewer. A slow viewer gets only the latest, and a stuck one is cut off."""
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream; charset=utf-8"})
        transport = self._viewers[request.protocol] = self._others.pop(request.protocol)
        _drop_the_oldest(self._viewers, MOST_VIEWERS)
        sent = b""
        with suppress(OSError):  # Which includes a timeout.
            await response.prepare(request)
            while True:
                if sent is self._feed.message:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._feed.changed.wait(), _SECONDS_BETWEEN_HEARTBEATS)
                news = _HEARTBEAT
                if sent is not self._feed.message:
                    news = sent = self._feed.message
                await asyncio.wait_for(response.write(news), _SECONDS_OF_PATIENCE)
        transport.abort()
        return response


def _drop_the_oldest(connections: dict[web.RequestHandler, asyncio.Transport], most: int) -> None:
    while len(connections) > most:
        connections.pop(next(iter(connections))).abort()


def _reply(body: bytes, kind: str = "text/plain", status: int = 200, **headers: str) -> web.Response:
    response = web.Response(body=body, status=status, content_type=kind, charset="utf-8", headers=_HEADERS | headers)
    response.force_close()
    return response
