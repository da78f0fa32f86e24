"""The table's page: how soon a line is on it, and what viewers cost the referee."""

import re
import shutil
import socket
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException
from statistics import median
from threading import Thread
from urllib.parse import urlsplit

from benchmark.app import MISSILE, bare_app
from benchmark.games import evening, save
from benchmark.screen import settle, wait_for

from support.play import EXAMPLES, FIZZLE
from support.sharing import CHROMIUM, TELEVISION, Viewer, chromium
from support.terminal import spawn

SIZE = (80, 24)
VIEWERS = 20
_SHOTS = [("2", "miss")] * 12
_NOTE_EACH_CHANGE = """() => new MutationObserver(() => requestAnimationFrame(() => window.changedAt = Date.now()))
    .observe(document.querySelector("main"), {subtree: true, childList: true, characterData: true})"""


def _start_sharing(child):
    wait_for(child, "Resumed")
    child.send("share port 0\r")
    child.expect(re.compile(rb"http://127\.0\.0\.1:\d+/[\w-]+/"))
    settle(child)
    return child.after.decode()


def _read_to_the_end(viewer):
    with suppress(OSError, HTTPException, AssertionError):
        while True:
            viewer.next_body()


def _seat_viewers(stack, address):
    """All but one read everything. The last asks for the page, with a tiny buffer, and never reads."""
    for _ in range(VIEWERS - 1):
        Thread(target=_read_to_the_end, args=(Viewer(address),), daemon=True).start()
    parts, stalled = urlsplit(address), stack.enter_context(socket.socket())
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect((parts.hostname, parts.port))
    stalled.sendall(f"GET {parts.path}news HTTP/1.1\r\nHost: x\r\n\r\n".encode())


def _time_lines(child, lines, page):
    """The median time of Enter. With a page, the median and the worst time until the frame that shows the line."""
    enters, delays = [], []
    for line, answer in lines:
        child.send(line)
        settle(child)
        began, on_the_clock = time.perf_counter(), time.time()
        child.send("\r")
        wait_for(child, answer)
        enters.append(settle(child) - began)
        if page:
            page.wait_for_function(f"() => window.changedAt > {on_the_clock * 1000}")
            delays.append(page.evaluate("window.changedAt") / 1000 - on_the_clock)
    return (median(delays), max(delays)) if page else median(enters)


def _trial(folder, name, lines, browser=None):
    shutil.rmtree(folder / "saves", ignore_errors=True)
    shutil.copytree(folder / "kept", folder / "saves")
    with ExitStack() as stack:
        child = stack.enter_context(closing(spawn([FIZZLE, "--saves", str(folder / "saves"), "--game", name], SIZE)))
        address, page = _start_sharing(child), None
        _seat_viewers(stack, address)
        if browser:
            page = stack.enter_context(closing(browser.new_page(**TELEVISION)))
            page.goto(address)
            page.evaluate(_NOTE_EACH_CHANGE)
        return _time_lines(child, lines, page)


def measure_sharing(folder, repeats):
    if not CHROMIUM:
        print("\nThe table's page is not measured, as there is no Chromium.")
        return
    river_line = (EXAMPLES / "river-line-setup.txt").read_text(encoding="utf-8").splitlines()
    save(folder, "long", evening(500))
    save(folder, "river", [*river_line, "l mcrl1 to 1708"])
    print("\n| With 20 viewers | Enter | On the page |\n|---|---|---|")
    for title, name, lines in (("500 lines", "long", MISSILE * 2), ("60 units on a map", "river", _SHOTS)):
        pairs = [(_trial(folder, name, lines), bare_app(folder, SIZE).enter) for _ in range(repeats)]
        enter, bare = map(median, zip(*pairs, strict=True))
        with chromium() as browser:
            usual, worst = zip(*(_trial(folder, name, lines, browser) for _ in range(repeats)), strict=True)
        on_the_page = f"{median(usual) * 1000:.0f} ms ({max(worst) * 1000:.0f})"
        print(f"| {title} | {enter * 1000:.1f} ms ({enter / bare:.1f}) | {on_the_page} |", flush=True)
