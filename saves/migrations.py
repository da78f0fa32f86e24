"""Bringing an old save up to date, one format at a time.

Each migration changes the `rules` and `lines` tables in place, as plain JSON. It imports nothing of the game, so that
it means the same in every later release.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

Raw = dict[str, Any]


def migrate(data: bytes, version: int) -> bytes:
    """Return a save of that format with its `rules` and `lines` in the current one. Its header is left as it was."""
    tables = msgspec.json.decode(data)
    for older in range(version, max(MIGRATIONS) + 1):
        MIGRATIONS[older](tables)
    return msgspec.json.encode(tables)


def _from_format_1(tables: Raw) -> None:
    """Migrate to format 2: add release 1.0's rules, and store as data what format 1 had only in words."""
    tables["rules"] = {"1": msgspec.json.decode(Path(__file__).with_name("format-1-rules.json").read_bytes())}
    roads: dict[str, str] = {}
    for line in tables["lines"].values():
        for step in line.get("steps", ()):
            step["events"] = list(_events_of_format_2(step["events"]))
            _split_off_the_dice(step)
            _split_off_the_odds(step)
            _rename_roads(step["events"], roads)


def _rename_roads(events: list[Raw], names: dict[str, str]) -> None:
    """Rename the target of a damage roll from "route" to "road" or "bridge", so that `fix` recognises the roll."""
    for event in events:
        if event["is"] == "AttacksSet":
            for attack in event["attacks"]:
                if attack.get("part") == "route":
                    kind, where = "road", ""
                    if attack.get("ground", {}).get("terrain") == "water":
                        kind = "bridge"
                    if attack.get("hex"):
                        where = f" {attack['hex']}"
                    names[f"route{where}"] = f"{kind}{where}"
        elif event["is"] == "Rolled" and event["kind"] == "damage":
            event["target"] = names.get(event["target"], event["target"])


def _events_of_format_2(events: list[Raw]) -> Iterator[Raw]:
    """Yield the events, with notes and printed damage tables turned into events of their own."""
    outcome = None
    for event in events:
        if event["is"] == "DetonationSet":
            outcome = event["detonation"]["outcome"]
        if event.get("tone") == "table":
            if outcome:
                yield {"is": "DamageLeftToPlayers", "outcome": outcome}
            outcome = None
        elif event.get("tone") == "note" and event["text"].startswith("Note: "):
            yield {"is": "Noted", "text": event["text"].removeprefix("Note: "), "missile": event.get("missile")}
        else:
            yield event


def _split_off_the_dice(step: Raw) -> None:
    """Fill in a step's `order` and `unused` dice from its text."""
    rolls = [event for event in step["events"] if event["is"] == "Rolled"]
    if not rolls:
        return
    order, _, dice = step["text"].rpartition("=")
    step["order"], step["unused"] = order.strip(), []
    for word in re.findall(r"[0-9]+(?: ?\+ ?[0-9]+)*", dice)[len(rolls) :]:
        faces = [int(face) for face in word.split("+")]
        by_app = order.strip().casefold() == "roll"
        step["unused"].append({"total": sum(faces), "faces": faces if faces[1:] or by_app else [], "by_app": by_app})


def _split_off_the_odds(step: Raw) -> None:
    """Fill in the odds and the working of each damage roll from its text."""
    for roll in (event for event in step["events"] if event["is"] == "Rolled" and event["kind"] == "damage"):
        target = roll["target"]
        working, _, odds = roll["text"].removeprefix(f"{target} ").partition(". Rolls ")[0].rpartition(": ")
        roll["damage"] = {"odds": odds, "working": working}
        if target in ("town", "forest", "route"):
            distance = re.match(r"at ([0-9]+)", working)
            roll["damage"]["distance"] = int(distance[1]) if distance else 0


def _from_format_2(tables: Raw) -> None:
    """Migrate to format 3: add the standard moves and points. Other new fields default to what format 2 meant."""
    _add_moves(tables)
    _add_points(tables)
    for line in tables["lines"].values():
        for step in line.get("steps", ()):
            step["events"] = list(_with_events_for_the_score(step["events"]))


def _with_events_for_the_score(events: list[Raw]) -> Iterator[Raw]:
    """Yield the events, with one added for each skipped roll or unmapped town that format 2 had only in words."""
    in_a_town = False
    for event in events:
        yield event
        text = event.get("text", "")
        if event["is"] == "DetonationSet":
            in_a_town = event["detonation"].get("ground", {}).get("terrain") == "town"
        elif event["is"] == "DamageLeftToPlayers":
            if in_a_town and event["outcome"] != "second_stage":
                yield {"is": "UnmappedTownRazed"}
        elif event["is"] == "ChoreLeft":
            if re.match("Mark the town at distance [0-9]+: rubble", text):
                yield {"is": "UnmappedTownRazed"}
            elif text.startswith(("Roll at the table:", "Remove every unit that was on that bridge")):
                yield {"is": "RollsLeftToPlayers"}
        elif event.get("tone") == "chore" and ", which fell with the bridge:" in text:
            yield {"is": "RollsLeftToPlayers"}


def _add_points(tables: Raw) -> None:
    points = {"truck": 1, "inf": 2, "hovertruck": 2, "lt": 3, "lgev": 3, "mar": 4, "hwt": 4, "ce": 4, "mcrl": 18}
    points |= dict.fromkeys(("hvy", "msl", "lad", "gev", "gevpc", "crl"), 6)
    points |= dict.fromkeys(("shvy", "hwz", "mhwz"), 12)
    points |= {"mk1": 25, "mk2": 50, "mk3": 100, "mk3b": 120, "fencer": 130, "fencerb": 140}
    points |= dict.fromkeys(("mk4", "mk5", "ninja", "vulcan"), 150)
    points |= dict.fromkeys(("mk6", "doppelsoldner"), 240)
    parts = {"main": 8, "secondary": 4, "ap": 1, "missile": 1, "rack": 4, "internal": 1, "arm": 0, "treads": 1}
    for rules in tables["rules"].values():
        rules["points"] = {"town": 0, **parts}
        for code, figures in (rules["units"] | rules["ogres"]).items():
            figures["points"] = points.get(code, 0)


def _add_moves(tables: Raw) -> None:
    moves = {"hwz": 0, "lad": 0, "cp": 0, "laser": 0, "tower": 0, "building": 0, "train": 7}
    moves |= dict.fromkeys(("mhwz", "mcrl", "crl", "mcp"), 1)
    moves |= dict.fromkeys(("msl", "inf", "mar", "hwt", "ce"), 2)
    moves |= dict.fromkeys(("gev", "lgev", "truck", "hovertruck", "mk4", "ninja", "vulcan"), 4)
    second_moves = {"gev": 3, "lgev": 3, "hovertruck": 3, "gevpc": 2}
    for rules in tables["rules"].values():
        for code, figures in (rules["units"] | rules["ogres"]).items():
            figures["move"] = moves.get(code, 3)
            if code in second_moves:
                figures["second_move"] = second_moves[code]


MIGRATIONS: dict[int, Callable[[Raw], None]] = {1: _from_format_1, 2: _from_format_2}
"""The migration from each old format to the next."""
