import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=2000)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=4, help="how many times to kill the program at a random moment")
    parser.addoption("--renew-snapshots", action="store_true", help="rewrite tests/snapshots from what is shown now")


@pytest.fixture
def assert_as_kept(request):
    """Compares text with the file of that name in tests/snapshots."""

    def compare(name, text):
        path = Path(__file__).parent / "snapshots" / f"{name}.txt"
        text = "".join(f"{line.rstrip()}\n" for line in text.splitlines())
        if request.config.getoption("--renew-snapshots"):
            path.write_bytes(text.encode())
        assert text == path.read_text(encoding="utf-8"), "if that is intended: pytest -k snapshot --renew-snapshots"

    return compare


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The saves folder. No test goes near the real one."""
    monkeypatch.setenv("FIZZLE_HOME", str(tmp_path / "saves"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "saves"


@pytest.fixture(autouse=True)
def clipboard(tmp_path, monkeypatch):
    """The file that stands in for the system's clipboard. No test goes near the real one."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "support" / "stand_ins"), prepend=os.pathsep)
    monkeypatch.setattr("fizzle.tui.clipboard._PATIENCE", 30)  # A busy machine must not fail a test.
    return tmp_path / "clipboard.txt"
