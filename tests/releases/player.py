"""Plays scripts through `fizzle run --json`, with whichever Fizzle its Python has installed.

Each line of standard input is a script, as a JSON list of lines. Each line of output holds that script's exit
status, answers and standard error. One process plays them all, because starting Fizzle takes longer than a script.
"""

import io
import json
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from fizzle.tui.cli.main import main


def play(lines, file):
    file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    output, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            status = main(["run", str(file), "--json", "--keep-going", "--seed", "1"])
        except Exception:
            status = "a traceback"
            traceback.print_exc()
    return {
        "status": status,
        "answers": [json.loads(line) for line in output.getvalue().split("\n") if line],
        "errors": errors.getvalue(),
    }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for request in sys.stdin:
            print(json.dumps(play(json.loads(request), Path(folder) / "script.txt")), flush=True)
