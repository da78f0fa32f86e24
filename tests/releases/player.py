"""Plays scripts and exports saves through the command line of whichever Fizzle its Python has installed.

As a program, it takes the JSON arguments of `play` on each line of standard input, and prints the JSON result. One
process plays them all, because starting Fizzle takes longer than a script.
"""

import io
import json
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from fizzle.tui.cli.main import main


def _fizzle(*arguments):
    """Return the exit status, standard output and standard error."""
    output, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            status = main([*map(str, arguments)])
        except Exception:
            status = "a traceback"
            traceback.print_exc()
    return status, output.getvalue(), errors.getvalue()


def play(lines, save=None, seed=1):
    """Play the lines on the text of a save, which is "" for a new game and None to save nothing.

    Return the exit `status`, the `answers` with None for a line that has none, the `errors` and the new `save`.
    """
    with TemporaryDirectory() as folder:
        script, game = Path(folder, "script.txt"), Path(folder, "game.json")
        script.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        if save:
            game.write_bytes(save.encode())
        saving = [] if save is None else ["--saves", folder, "--game", "game"]
        status, output, errors = _fizzle("run", script, "--json", "--keep-going", "--seed", seed, *saving)
        answers = {answer["line"]: answer for answer in map(json.loads, filter(None, output.split("\n")))}
        return {
            "status": status,
            "answers": [answers.get(number) for number in range(1, len(lines) + 1)],
            "errors": errors,
            "save": game.read_bytes().decode() if game.exists() else None,
        }


def export(save, *flags):
    """Return the exit status, standard output and standard error of `fizzle export` for the text of a save."""
    with TemporaryDirectory() as folder:
        Path(folder, "game.json").write_bytes(save.encode())
        return _fizzle("export", "game", "--saves", folder, *flags)


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(play(*json.loads(request))), flush=True)
