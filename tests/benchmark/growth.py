"""Jobs whose cost could grow faster than they do."""

import random
import shutil
import time
from contextlib import closing
from functools import partial
from itertools import count as counting
from statistics import median

from benchmark.games import evening, save
from benchmark.screen import settle, wait_for

from fizzle.core.previews import preview
from fizzle.core.views.prompt import prompt
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from support.play import FIZZLE
from support.terminal import spawn

CTRL_O = "\x0f"
_FRESH_ROWS = counting(2)


def seconds(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def play(lines, session=None):
    session = session or Session(seed=1)
    for line in lines:
        session.play(line)
    return session


def routed_flight(units):
    chance = random.Random(1)

    def hex_():
        return f"{chance.randint(1, 99):02}{chance.randint(1, 99):02}"

    terrain = [f"terrain forest {' '.join(hex_() for _ in range(100))}" for _ in range(5)]
    types = ["laser", "hvy", "msl", "gev", "lt", "hwz", "3 inf", "mhwz"] * (units // 8)
    return play(["map 99x99", *terrain, *(f"unit {code} {hex_()}" for code in types), "launch 0101 to 9999"])


def launch_among(units):
    """With a route that no cache has seen."""
    session = play(["scrub"], routed_flight(units))
    return seconds(session.play, f"launch 01{next(_FRESH_ROWS):02} to 9999")


def move_among(units):
    """A move, because it has every shot planned again."""
    session = routed_flight(units)
    return median(seconds(enter, session, f"move hvy1 50{row}") for row in range(40, 49))


def enter(session, line):
    session.play(line)
    prompt(session.game)


def preview_among(units):
    record = routed_flight(units).record
    return median(seconds(preview, record, f"at {place}") for place in range(20, 29))


class EntryStandIn:
    value, is_refused = "", False

    def set_line(self, text):
        self.value = text


def shots(shooters, count):
    return seconds(play, ["launch 9", "fire " + ", ".join([f"100 {shooters}"] * (count // 100)), *["2"] * count])


def shots_in_lines(count):
    return seconds(play, ["launch 9", *["fire needs 12"] * count, *["2"] * count])


def waiting_missiles(count):
    return seconds(play, [*["launch 9"] * (count + 1), "detonate", "12", *["n"] * count])


def new_types(count):
    figures = '{{name = "Kind {0}", kind = "armour", row = "D2"}}'
    return seconds(play, [f"rule units.k{number} = {figures.format(number)}" for number in range(count)])


def games_list(folder, count):
    saves = folder / f"list{count}"
    if not saves.exists():
        save(saves, "game0", evening(500))
        for number in range(1, count):
            shutil.copy(saves / "kept" / "game0.json", saves / "kept" / f"zebra{number}.json")
    with closing(spawn([FIZZLE, "--saves", str(saves / "kept"), "--game", "game0"])) as child:
        wait_for(child, "Resumed")
        settle(child)
        child.send(CTRL_O)
        return seconds(wait_for, child, "zebra")


def measure_fix(folder):
    save(folder, "fix", evening(5000))
    path = folder / "kept" / "fix.json"
    print("\n| 5,000 lines | One line | Save |\n|---|---|---|")
    with closing(Session(GameFile(path))) as session:
        for name, lines in (("before `fix 1 9`", []), ("after", ["fix 1 9"])):
            play(lines, session)
            line = median(seconds(session.play, "note later") for _ in range(21))
            print(f"| {name} | {line * 1000:.1f} ms | {path.stat().st_size / 1e6:.2f} MB |")


def measure_growth(folder):
    cases = {
        "units: a routed launch": (200, launch_among),
        "units: a `move` in flight": (200, move_among),
        "units: a key of preview in flight": (200, preview_among),
        "`needs` shots, one die a line": (200, partial(shots, "needs 12")),
        "`needs` shots, also one `fire` a line": (200, shots_in_lines),
        "units' shots, one die a line": (200, partial(shots, "hvy")),
        "waiting missiles, each answered `n`": (100, waiting_missiles),
        "`rule` lines that add a type": (100, new_types),
        "games in the list": (30, partial(games_list, folder)),
    }
    print("\n| Job | Size | Time | At ten times the size | Ratio |\n|---|---|---|---|---|")
    for name, (size, case) in cases.items():
        small, large = map(min, zip(*[(case(size), case(size * 10)) for _ in range(5)], strict=True))
        print(f"| {name} | {size} | {small * 1000:.1f} ms | {large * 1000:.1f} ms | {large / small:.1f} |", flush=True)
    measure_fix(folder)
