"""The server of the table's page: what it answers, what it keeps back, and that no client can hold up the referee."""

import socket
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import ifaddr
import pytest
import segno

from fizzle.tui.cli import share
from fizzle.tui.screen.widgets import Canvas
from fizzle.tui.share import sharing
from fizzle.tui.share.code import code_rows
from support.pilot import app
from support.play import fizzle
from support.sharing import Viewer, ask, served, source_of, words_of

FIELD = ["map gev", "side red", "unit mcrl 0304", "side blue", "unit hvy 1004"]


def play(*lines):
    done = fizzle("run", "-", "--game", "club", stdin="\n".join(lines))
    assert done.returncode == 0, done.stderr


def status(address, path=None, method="GET"):
    with closing(ask(address, path, method)) as response:
        return response.status


def address_in(referee):
    return referee.controller.workspace.table_page.sharing.local_address


@pytest.fixture
def lan_on_loopback(monkeypatch):
    """`share lan` as if on a network, while it listens only on loopback."""
    monkeypatch.setattr(sharing, "_EVERY_NETWORK", sharing.LOOPBACK)
    monkeypatch.setattr(sharing, "own_addresses", lambda: ["192.168.100.200"])


def test_only_a_get_with_the_secret_is_answered():
    play(*FIELD)
    with served("club") as address:
        path = urlsplit(address).path
        assert len(path.strip("/")) >= 22
        assert [status(address, path + name) for name in ("", "page.css", "page.js")] == [200] * 3
        wrong = ["/", "/news", "/page.js", path[:-2] + "/", f"{path}../", f"{path}__init__.py", f"{path}%2e%2e/x"]
        assert {status(address, each) for each in wrong} == {404}
        assert {status(address, method=each) for each in ("POST", "PUT", "DELETE", "OPTIONS", "HEAD")} == {405}
        with closing(ask(address)) as response:
            policy = response.getheader("Content-Security-Policy")
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_notes_and_hidden_units_are_never_sent():
    play(*FIELD, "unit ninja 1005 as Ghost hidden", "note the password is swordfish")
    with served("club") as address, closing(Viewer(address)) as viewer:
        viewer.next_body()
        play("launch mcrl1 to 1004", "hold all", "fire Ghost main, hvy1")
        viewer.wait_for("Heavy Tank in 1004")
        sent = (viewer.received + source_of(address)).casefold()
        assert not any(word in sent for word in ("ghost", "ninja", "swordfish"))
        play("3")
        viewer.wait_for("Ghost")


def test_a_busy_port_a_bad_port_and_a_missing_game_are_refused():
    play(*FIELD)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = fizzle("share", "club", "--port", busy.getsockname()[1])
    assert done.returncode == 2 and "--port 9000" in done.stderr and not done.stdout
    assert "A port is a number" in fizzle("share", "club", "--port", "70000").stderr
    assert fizzle("share", "nothing", "--port", "0").returncode == 2


def test_the_page_stays_while_the_save_is_unreadable_and_then_goes_on(home):
    play("launch 9 2gev")
    with served("club") as address, closing(Viewer(address)) as viewer:
        viewer.wait_for("gev1")
        whole = (home / "club.json").read_bytes()
        (home / "club.json").write_bytes(whole[:50])
        assert "gev1" in source_of(address)
        (home / "club.json").write_bytes(whole)
        play("11")
        viewer.wait_for("near miss")


def test_a_script_cannot_share():
    assert "only when typed in the app" in fizzle("run", "-", stdin="share").stderr


async def test_the_app_shares_what_is_saved_and_follows_a_change_of_game():
    async with app(*FIELD, "turn 1 red") as referee:
        assert referee.controller.workspace.table_page.sharing is None
        await referee.enter("share port 0")
        address = address_in(referee)
        assert address in referee.prose()
        assert referee.controller.workspace.table_page.sharing.host == "127.0.0.1"
        with closing(Viewer(address)) as viewer:
            before = viewer.next_body()
            await referee.enter("aim mcrl1", "plan mcrl1 to 1004")
            await referee.type("launch mcrl1 to 1004")
            await referee.press("escape")
            assert before in source_of(address)
            await referee.enter("new saturday", "launch 9 gev")
            assert "saturday" in words_of(viewer.wait_for("12+"))
            await referee.enter("undo")
            viewer.wait_for("No missile")
        await referee.enter("share off")
        with pytest.raises(ConnectionError):
            source_of(address)


async def test_stuck_and_rude_clients_cost_no_line_and_keep_nobody_out():
    async with app(*FIELD) as referee:
        await referee.enter("share port 0")
        address = address_in(referee)
        parts = urlsplit(address)
        greetings = [f"GET {parts.path}news HTTP/1.1\r\nHost: x\r\n\r\n".encode(), b"GET /", b"\0\xff" * 500, b""]
        with ExitStack() as stack:
            for greeting in greetings * 30:
                stack.enter_context(socket.create_connection((parts.hostname, parts.port))).sendall(greeting)
            await referee.enter(*(f"unit gev {column:02}10" for column in range(1, 21)))
            assert len(referee.json["units"]) == 22
            with closing(Viewer(address)) as viewer:
                viewer.wait_for("gev20")


async def test_share_new_ends_the_old_address():
    async with app() as referee:
        await referee.enter("share port 0")
        old = address_in(referee)
        await referee.enter("share new")
        assert (status(old), status(address_in(referee))) == (404, 200)


async def test_share_lan_shows_a_whole_code_at_80_by_24(lan_on_loopback):
    async with app() as referee:
        await referee.enter("share lan port 0")
        address = address_in(referee).replace("127.0.0.1", "192.168.100.200")
        assert referee.focus == "share" and address in referee.text()
        assert all(row in referee.text() for row in code_rows(address))
        await referee.enter("launch 9")
        assert (referee.focus, referee.last_line) == ("entry", "launch 9")


def test_the_code_has_the_squares_of_its_address():
    address = "http://192.168.1.5:8642/abcdefghijklmnopqrstuv/"
    drawn = []
    for row in code_rows(address):
        drawn += [[int(each in "▀█") for each in row], [int(each in "▄█") for each in row]]
    squares = [list(row) for row in segno.make_qr(address, error="L").matrix]
    assert [row[4:-4] for row in drawn[4 : 4 + len(squares)]] == squares


def test_a_virtual_network_comes_after_the_real_one(monkeypatch):
    hosts = {"lo": "127.0.0.1", "lxcbr0": "10.0.3.1", "docker0": "172.17.0.1", "wlan0": "10.20.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(host, 24, name)]) for name, host in hosts.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert sharing.own_addresses() == ["10.20.0.7", "10.0.3.1", "172.17.0.1"]


def test_the_printed_code_is_black_on_white_even_with_no_color(lan_on_loopback, monkeypatch, capsys):
    for name, value in {"NO_COLOR": "1", "FORCE_COLOR": "1", "COLORTERM": "truecolor", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    with closing(sharing.Sharing(None, 0, lan=True, way_out="")) as shared:
        share._announce(shared)
    rows = capsys.readouterr().out.splitlines()[1:]
    assert rows and all(row.startswith("\x1b[38;2;0;0;0;48;2;255;255;255m") for row in rows)


async def test_the_apps_code_is_black_on_white_even_with_no_color(lan_on_loopback, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with app() as referee:
        await referee.enter("share lan port 0")
        canvas = referee.app.query_one(Canvas)
        squares = [each for strip in canvas.render_lines(canvas.size.region) for each in strip if "▀" in each.text]
        assert {(each.style.color.name, each.style.bgcolor.name) for each in squares} == {("#000000", "#ffffff")}
