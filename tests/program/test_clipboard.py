import os
import platform
import sys

import pytest

from fizzle.tui.clipboard import copy

RULING = "9 − 1 = 8: reduced explosion.\nŁódź is hit."


def test_text_arrives_whole_whatever_the_locale(clipboard, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    assert copy(RULING) and clipboard.read_text(encoding="utf-8") == RULING


@pytest.mark.parametrize("fault", ["import time; time.sleep(600)", "print('no display'); raise RuntimeError"])
def test_a_clipboard_that_hangs_or_fails_is_given_up_in_silence(fault, tmp_path, monkeypatch, capfd):
    (tmp_path / "pyperclip.py").write_text(fault)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr("fizzle.tui.clipboard._PATIENCE", 1)
    assert not copy(RULING) and capfd.readouterr() == ("", "")


@pytest.mark.skipif(
    sys.platform != "linux" or "microsoft" in platform.release().lower(), reason="would reach the real clipboard"
)
def test_the_real_library_hands_the_text_to_the_desktops_tool(clipboard, tmp_path, monkeypatch):
    (tmp_path / "xclip").write_text(f"#!/bin/sh\ncat > '{clipboard}'\n")
    (tmp_path / "xclip").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    for name in ("PYTHONPATH", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert not copy(RULING)
    monkeypatch.setenv("DISPLAY", "nowhere")
    assert copy(RULING) and clipboard.read_text(encoding="utf-8") == RULING
