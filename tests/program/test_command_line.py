import json
import subprocess
import sys

import pytest

from fizzle.core.limits import SCRIPT_BYTES
from support.play import EXAMPLES, FIZZLE, WORKED_EXAMPLE, fizzle, posix_only, replies

SCRIPT = "\n".join(WORKED_EXAMPLE)


def lines_saved():
    return {game["name"]: game["lines"] for game in json.loads(fizzle("games", "--json").stdout)}


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.txt")), ids=lambda path: path.name)
def test_the_manuals_examples_play_and_save_nothing(path, home):
    done = fizzle("run", path)
    assert (done.returncode, done.stderr) == (0, "") and done.stdout
    assert not home.exists()


def test_the_json_of_a_line():
    script = "map gev\nterrain forest 0110\nterrain road 0110\nside red\nside blue\n"
    script += "\n# hm\nunit gev 0110\nl 0101 to 0108 by red"
    reply = replies(fizzle("run", "-", "--json", stdin=script))[-1]
    assert reply.pop("said")
    assert reply == {
        "ok": True,
        "line": 9,
        "error": None,
        "unused": [],
        "ambiguous": None,
        "suggestions": [],
        "turn": 1,
        "round": None,
        "side": None,
        "pending": {
            "kind": "intercept",
            "missile": "M1",
            "dice": "2d6",
            "subject": "gev1",
            "part": None,
            "needs": 12,
            "bonus": 0,
            "hex": "0108",
            "odds": None,
            "count": None,
        },
        "missiles": [
            {
                "name": "M1",
                "status": "flying",
                "fizzle_number": 3,
                "fizzled": None,
                "modifier": None,
                "outcome": None,
                "hex": None,
                "route": [f"010{row}" for row in range(2, 9)],
            }
        ],
        "units": [{"name": "gev1", "type": "gev", "side": "blue", "hex": "0110", "state": "ready"}],
        "hexes": {"0110": {"terrain": "forest", "damaged": False, "route": "intact"}},
        "zones": [],
    }


@pytest.mark.parametrize(
    ("options", "oks", "saved"), [([], [True, False], {}), (["--keep-going"], [True, False, True], {"g": 2})]
)
def test_a_bad_line_in_a_file(tmp_path, options, oks, saved):
    (tmp_path / "s.txt").write_text("launch 9\nfire gve\nfire gev\n")
    done = fizzle("run", "s.txt", "--json", "--game", "g", *options)
    assert done.returncode == 2 and "s.txt, line 2" in done.stderr and "gve" in done.stderr
    assert [reply["ok"] for reply in replies(done)] == oks
    assert lines_saved() == saved


def test_standard_input_is_saved_line_by_line_and_locks_the_game():
    command = [FIZZLE, "--game", "g", "run", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"l\n")
        assert json.loads(process.stdout.readline())["ok"]
        assert lines_saved() == {"g": 1}
        for second in (fizzle("run", "-", "--game", "G"), fizzle()):
            assert second.returncode == 1 and "open in another" in second.stderr
        process.kill()
    assert fizzle("run", "-", "--game", "g", stdin="d").returncode == 0


def test_a_seed_makes_the_apps_rolls_repeatable():
    first, second, other = (
        fizzle("run", "-", "--seed", seed, stdin="l 9\nf 9 needs 20\nroll all").stdout for seed in (1, 1, 2)
    )
    assert first == second != other


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_scripts_and_rules_read_the_same_in_any_encoding(tmp_path, encoding):
    def write(name, text):
        (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))

    write("s.txt", "UNIT\tHVY AS “Zoë 2”\n\nLaunch\u00a09\nfire “zoë 2”\n")
    write("r.toml", "# Zoë’s\n[UNITS.hvy]\n\tNeeds\u00a0= 7\nname = “Char”\n")
    runs = [fizzle("run", "s.txt", "--json", "--rules", "r.toml")]
    if encoding in ("utf-8-sig", "cp1252"):
        runs.append(fizzle("run", "-", "--json", "--rules", "r.toml", stdin=(tmp_path / "s.txt").read_bytes()))
    for done in runs:
        reply = replies(done)[-1]
        assert (reply["line"], reply["pending"]["subject"], reply["pending"]["needs"]) == (4, "Zoë 2", 7)


def test_limits_on_scripts(tmp_path):
    (tmp_path / "big.txt").write_bytes(b"l 9\n" + b"\n" * SCRIPT_BYTES)
    done = fizzle("run", "big.txt")
    assert (done.returncode, done.stdout) == (2, "") and "5 MB" in done.stderr
    done = fizzle("run", "-", "--json", "--keep-going", stdin="note " + "x" * 9000 + "\nl 9")
    assert [(reply["line"], reply["ok"]) for reply in replies(done)] == [(1, False), (2, True)]


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "missing.txt"],
        ["run", "."],
        ["export", "nobody"],
        ["odds", "gve"],
        ["odds", "hvy", "--flown", "0"],
        ["odds", "hvy = 5"],
        ["--game", "a/b"],
        ["rules", "--rules", "none"],
        ["demo"],
        [],
    ],
    ids=str,
)
def test_bad_arguments_exit_2_with_a_message(arguments, home):
    done = fizzle(*arguments)
    assert (done.returncode, done.stdout) == (2, "") and done.stderr.startswith("fizzle: ")
    assert not home.exists()


def test_odds():
    odds = json.loads(fizzle("odds", "hvy", "--flown", "9", "--json").stdout)
    assert odds == {
        "shot_down": "5/72",
        "failure": "133/69984",
        "second_stage": "539/139968",
        "reduced": "217/69984",
        "full": "43003/46656",
        "premature": "1/72",
        "arrives": "11/12",
    }
    # From off the board a heavy tank hits on 8 or more: 15 in 36, of which five sixths fall.
    assert "34.722%" in fizzle("odds", "hvy", "--offboard").stdout


def test_a_game_keeps_its_rules_and_exports_them(tmp_path):
    (tmp_path / "r.toml").write_text(fizzle("rules").stdout.replace("start = 3", "start = 4"), encoding="utf-8")
    fizzle("run", "-", "--game", "g", "--rules", "r.toml", "--saves", "here", stdin="l 9")
    assert "start = 4" in fizzle("rules", "--game", "g", "--saves", "here").stdout
    assert "fizzle.start = 4" in fizzle("--saves", "here", "export", "g").stdout
    script = fizzle("export", "g", "--script", "--saves", "here").stdout
    assert replies(fizzle("run", "-", "--json", stdin=script))[-1]["missiles"][0]["fizzle_number"] == 4


def test_a_damaged_save_is_read_from_its_backup_with_a_word_on_standard_error(home):
    fizzle("run", "-", "--game", "g", stdin=SCRIPT)
    (home / "g.json").write_text("")
    assert "backup" in fizzle("export", "g").stderr
    done = fizzle("run", "-", "--game", "g", "--json", stdin="status")
    assert done.returncode == 0 and "its backup is read" in done.stderr
    assert replies(done)[0]["missiles"][0]["outcome"] == "reduced"


@posix_only
def test_a_full_disk_exits_1_and_answers_no_line_that_it_could_not_save(tmp_path):
    import resource

    fizzle("run", "-", "--game", "g", "--saves", "roomy", stdin="\n".join(WORKED_EXAMPLE[:2]))
    room = (tmp_path / "roomy" / "g.json").stat().st_size

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = fizzle("run", "-", "--game", "g", "--json", "--keep-going", stdin=SCRIPT, preexec_fn=small_disk)
    assert done.returncode == 1 and "Not saved" in done.stderr
    assert [reply["ok"] for reply in replies(done)] == [True, True, False]
    assert lines_saved() == {"g": 2}


@posix_only
def test_a_closed_pipe_loses_nothing(tmp_path):
    (tmp_path / "s.txt").write_text("unit gev\n" * 300)
    done = subprocess.run(f"'{FIZZLE}' run s.txt --json --game g | head -1", shell=True, capture_output=True)
    assert done.stderr == b""
    assert lines_saved() == {"g": 300}


@pytest.mark.parametrize("arguments", [["run", "-"], ["odds", "hvy"], ["games"], ["rules"], ["--help"]], ids=str)
def test_only_the_app_imports_textual(arguments):
    probe = (
        "import atexit, sys\nfrom fizzle.tui.cli.main import main\natexit.register(lambda: print(*sys.modules))\nmain()"
    )
    modules = subprocess.run([sys.executable, "-c", probe, *arguments], input=b"", capture_output=True).stdout.split()
    assert b"fizzle.core" in modules and not {b"textual", b"rich"} & set(modules)
