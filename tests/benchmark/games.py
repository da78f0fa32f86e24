"""The games that are measured."""

import random
from contextlib import closing, suppress

from fizzle.core.errors import Refusal
from fizzle.core.rules.pending import pending
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session


def evening(length):
    """Whole missiles without a map, with seeded dice, a note or a blast resolved now and then, and a new turn."""
    session, chance, lines = Session(seed=1), random.Random(1), []

    def play(line):
        with suppress(Refusal):
            session.play(line)
            lines.append(session.record.entries[-1].text)

    while len(lines) < length - 16:
        play(f"launch {chance.randint(3, 22)}")
        play("fire 2 gev 5 inf msl hwz")
        while waiting := pending(session.game):
            play("roll all" if waiting.dice else "detonate")
        play("caught 2 hvy at 3")
        play("roll all")
        play("set hvy1 ready")
        play("set hvy2 ready")
        play("turn")
    return lines + ["note filler"] * (length - len(lines))


def crowded_map():
    chance = random.Random(1)
    types = ["hvy", "msl", "gev", "lt", "hwz", "3 inf"] * 33 + ["mk5", "mk3"]

    def hex_():
        return f"{chance.randint(5, 19):02}{chance.randint(5, 19):02}"

    terrain = [f"terrain {kind} {' '.join(hex_() for _ in range(25))}" for kind in ("forest", "town", "road")]
    return ["map gev", *terrain, *(f"unit {code} {hex_()}" for code in types), "launch 9", "detonate at 1212"]


def save(folder, name, lines):
    with closing(Session(GameFile(folder / "kept" / f"{name}.json"))) as session, session.batch():
        for line in lines:
            session.play(line)
