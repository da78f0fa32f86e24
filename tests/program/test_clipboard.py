import base64
import os
import platform
import re
import sys

import pytest

from fizzle.tui.clipboard import copy
from support.pilot import app
from support.play import posix_only
from support.terminal import Terminal

RULING = "9 − 1 = 8: reduced explosion.\nŁódź is hit."


def test_text_arrives_whole_whatever_the_locale(clipboard, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    copy(RULING)
    assert clipboard.read_text(encoding="utf-8") == RULING


@pytest.mark.parametrize("fault", ["import time; time.sleep(600)", "print('no display'); raise RuntimeError"])
def test_a_clipboard_that_hangs_or_fails_is_given_up_in_silence(fault, tmp_path, monkeypatch, capfd):
    (tmp_path / "pyperclip.py").write_text(fault)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr("fizzle.tui.clipboard._PATIENCE", 1)
    copy(RULING)
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(
    sys.platform != "linux" or "microsoft" in platform.release().lower(), reason="would reach the real clipboard"
)
def test_the_real_library_hands_the_text_to_the_desktops_tool(clipboard, tmp_path, monkeypatch):
    (tmp_path / "xclip").write_text(f"#!/bin/sh\ncat > '{clipboard}'\n")
    (tmp_path / "xclip").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    for name in ("PYTHONPATH", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    copy(RULING)
    assert not clipboard.exists()
    monkeypatch.setenv("DISPLAY", "nowhere")
    copy(RULING)
    assert clipboard.read_text(encoding="utf-8") == RULING


async def test_a_ruling_and_a_cut_reach_the_system_but_an_empty_cut_does_not(clipboard):
    async with app() as referee:
        await referee.enter("note Łódź", "copy")
        await referee.keys("l 9<ctrl+x>")
        assert "Note: Łódź" in clipboard.read_text(encoding="utf-8") and referee.typed == "l 9"
        await referee.keys("<shift+left><ctrl+x>")
        assert clipboard.read_text(encoding="utf-8") == "9" and referee.typed == "l "


@posix_only
def test_the_terminal_is_sent_a_ruling_but_not_an_empty_cut():
    with Terminal() as terminal:
        terminal.wait_for("Launch a missile").enter("\x18note one\x18", "copy", "oops", "\x18\x1bquit").exit_status()
    (sent,) = re.findall(rb"\x1b\]52;c;(.*?)\x07", terminal.output)
    assert b"Note: one" in base64.b64decode(sent)
