import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from support.play import EXAMPLES, ROOT, posix_only
from support.terminal import Terminal

SOURCES = ["core", "saves", "tui"]


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options).stdout


@posix_only
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_installs_and_runs_outside_the_checkout(tmp_path, origin, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # It would lead the installed program back to the checkout.
    source, environment = tmp_path / "source", tmp_path / "environment"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
        package = next((source / "dist").glob("*.whl"))
    else:
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=x", "-c", "user.email=x@example.org", "commit", "-m", "x"],
        ):
            run("git", *command, cwd=source)
        package = f"git+{source.as_uri()}"
    venv.create(environment, symlinks=True)
    site = next(environment.glob("lib/*/site-packages"))
    # The libraries are borrowed from this environment, so that the test needs no network.
    borrowed = [path for path in sys.path if path.endswith("site-packages")]
    (site / "borrowed.pth").write_text("\n".join(borrowed))
    options = ["--no-deps", "--no-build-isolation", "--ignore-installed", "--no-index"]
    run(environment / "bin/python", "-m", "pip", "install", *options, package)

    assert {path.name for path in site.iterdir() if path.suffix not in (".dist-info", ".pth")} == {"fizzle"}
    shipped = {path.relative_to(site / "fizzle") for path in site.glob("fizzle/**/*.*") if path.suffix != ".pyc"}
    sources = {path.relative_to(source) for folder in SOURCES for path in source.glob(f"{folder}/**/*.*")}
    assert shipped == {Path(path.name) if "top-level" in path.parts else path for path in sources}
    assert run(environment / "bin/python", "-m", "fizzle", "--version").startswith("fizzle 2.")
    assert str(site) in run(environment / "bin/python", "-c", "import fizzle.core; print(fizzle.core.__file__)")
    assert "reduced explosion" in run(environment / "bin/fizzle", "run", EXAMPLES / "worked-example.txt")
    assert "Place crater: 0510" in run(environment / "bin/fizzle", "run", EXAMPLES / "two-craters.txt")
    with Terminal(program=environment / "bin/fizzle") as terminal:
        terminal.wait_for("Missiles", "Interceptors", "Outcomes", "Dice")


def test_the_sdist_holds_all_that_its_tests_need(tmp_path):
    source = tmp_path / "source"
    for folder in (*SOURCES, "docs", "tests"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "MANIFEST.in"):
        shutil.copy(ROOT / name, source)
    wanted = {path.relative_to(source) for path in source.rglob("*")}
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", source)
    run(sys.executable, "-m", "tarfile", "-e", next((source / "dist").glob("*.tar.gz")), tmp_path / "unpacked")
    (unpacked,) = (tmp_path / "unpacked").iterdir()
    assert wanted <= {path.relative_to(unpacked) for path in unpacked.rglob("*")}
    # Every file is collected, and one is run.
    assert " passed" in run(sys.executable, "-m", "pytest", "-q", "-k", "test_formats.py", cwd=unpacked)
