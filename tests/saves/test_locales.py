"""Names that the system's encoding for file names cannot hold."""

import os
from contextlib import closing

import pytest

from fizzle.core.commands.requests import Load
from fizzle.core.errors import Refusal
from fizzle.saves.errors import SaveError
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.saves.names import checked_name
from fizzle.tui.games.loading import load
from fizzle.tui.games.workspace import Workspace


@pytest.fixture
def workspace(monkeypatch):
    """A game that is open in a Latin-1 locale."""

    def fsencode(name, real=os.fsencode):
        os.fsdecode(name).encode("latin-1", "surrogateescape")
        return real(name)

    monkeypatch.setattr("os.fsencode", fsencode)
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "iso8859-1")
    with closing(Workspace(SavesFolder(), None, None)) as workspace:
        workspace.start("friday")
        yield workspace


@pytest.mark.parametrize(
    "line",
    ["new Łódź", "open Łódź", "open Łódź.json", "rename Łódź", "load Łódź.txt", "load Łódź.toml", "export Łódź.md"],
)
def test_a_name_outside_the_encoding_is_refused_with_the_cause(workspace, line):
    request = workspace.session.play(line, in_app=True).request
    with pytest.raises(Refusal, match=r"cannot hold `Ł`.*ISO8859-1.*UTF-8 locale"):
        load(workspace.session, request) if isinstance(request, Load) else workspace.carry_out(request)
    assert workspace.folder.names() == ["friday"]


def test_a_name_that_leaves_the_encoding_when_its_case_is_folded_is_still_locked(workspace):
    workspace.new("µ")
    with pytest.raises(SaveError, match="open in another Fizzle"):
        GameFile(workspace.folder.path_of("µ"))


@pytest.mark.parametrize(
    "name", [b"Zo\xeb".decode(errors="surrogateescape"), "Łódź".encode().decode("latin-1")], ids=ascii
)
def test_bytes_that_the_locale_cannot_decode_are_named_as_the_cause(name):
    with pytest.raises(Refusal, match="encod"):
        checked_name(name)
