"""Plays scripts through `fizzle run --json`, with whichever Fizzle its Python has installed.

Each line of standard input is JSON: a script's `lines`, and the text of a `save` to play them on. That is "" for a new
game, and null to save nothing. Each line of output holds the exit status, the answers, standard error and the save.
One process plays them all, because starting Fizzle takes longer than a script.
"""

import io
import json
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from fizzle.tui.cli.main import main


def play(lines, file, *flags):
    file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    output, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            status = main(["run", str(file), "--json", "--keep-going", "--seed", "1", *flags])
        except Exception:
            status = "a traceback"
            traceback.print_exc()
    return {
        "status": status,
        "answers": [json.loads(line) for line in output.getvalue().split("\n") if line],
        "errors": errors.getvalue(),
    }


def play_in(folder, lines, save):
    script, game = folder / "script.txt", folder / "game.json"
    if save is None:
        return play(lines, script)
    if save:
        game.write_text(save, encoding="utf-8")
    reply = play(lines, script, "--saves", str(folder), "--game", "game")
    return reply | {"save": game.read_text(encoding="utf-8")}


if __name__ == "__main__":
    for request in sys.stdin:
        with TemporaryDirectory() as folder:
            print(json.dumps(play_in(Path(folder), **json.loads(request))), flush=True)
