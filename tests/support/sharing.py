"""The table's page, served by the real program on a loopback port that it opens, and ways to watch it."""

import html
import http.client
import os
import re
import shutil
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from support.play import FIZZLE

CHROMIUM = os.environ.get("FIZZLE_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
_STAY_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def served(game, port=0):
    """The address of `fizzle share` for that game."""
    command = [FIZZLE, "share", game, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:"), server.stderr.read()
            yield address
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_STAY_OFFLINE)
        with closing(browser):
            yield browser


def ask(address, path=None, method="GET"):
    """The response, whose body has not been read."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=30)
    connection.request(method, parts.path if path is None else path)
    return connection.getresponse()


def source_of(address):
    with closing(ask(address)) as response:
        return response.read().decode()


def words_of(source):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", source)).split())


class Viewer:
    """Asks for each new body, as the page's script does."""

    def __init__(self, address):
        self._path = f"{urlsplit(address).path}news?after="
        self._address = address
        self._version = ""
        self.received = ""

    def close(self):
        self._version = ""

    def next_body(self):
        for _ in range(30):
            with closing(ask(self._address, self._path + self._version)) as response:
                body, self._version = response.read().decode(), response.getheader("Fizzle-Version")
            self.received += body
            if body:
                return body
        raise AssertionError("there is no news")

    def wait_for(self, words):
        for _ in range(100):
            body = self.next_body()
            if words in words_of(body):
                return body
        raise AssertionError(f"never saw {words}")
