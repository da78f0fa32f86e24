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


def _figures(file_name: str) -> Raw:
    return msgspec.json.decode(Path(__file__).with_name(file_name).read_bytes(), type=Raw)


def _steps(tables: Raw) -> list[Raw]:
    return [item for line in tables["lines"].values() for item in line.get("steps", ()) if isinstance(item, dict)]


def _from_format_1(tables: Raw) -> None:
    """Migrate to format 2: add release 1.0's rules, and store as data what format 1 had only in words."""
    tables["rules"] = {"1": _figures("format-1-rules.json")}
    roads: dict[str, str] = {}
    for step in _steps(tables):
        step["events"] = list(_events_of_format_2(step["events"]))
        _split_off_the_dice(step)
        _split_off_the_odds(step)
        _rename_roads(step["events"], roads)


def _rename_roads(events: list[Raw], names: dict[str, str]) -> None:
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
    for roll in (event for event in step["events"] if event["is"] == "Rolled" and event["kind"] == "damage"):
        target = roll["target"]
        working, _, odds = roll["text"].removeprefix(f"{target} ").partition(". Rolls ")[0].rpartition(": ")
        roll["damage"] = {"odds": odds, "working": working}
        if target in ("town", "forest", "route"):
            distance = re.match(r"at ([0-9]+)", working)
            roll["damage"]["distance"] = int(distance[1]) if distance else 0


def _from_format_2(tables: Raw) -> None:
    """Migrate to format 3: add the standard moves and points. Other new fields default to what format 2 meant."""
    additions = _figures("format-2-additions.json")
    for rules in tables["rules"].values():
        rules["points"] = additions["points"]
        for code, figures in (rules["units"] | rules["ogres"]).items():
            figures |= additions["types"].get(code, {"points": 0, "move": 3})
    for step in _steps(tables):
        step["events"] = list(_with_events_for_the_score(step["events"]))


def _with_events_for_the_score(events: list[Raw]) -> Iterator[Raw]:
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


def _with_unmapped_ground(events: list[Raw]) -> Iterator[Raw]:
    for event in events:
        yield event
        found = event["is"] == "ChoreLeft" and re.match(r"Mark the (\S+) at distance ([0-9]+): (.*)", event["text"])
        if found:
            what, distance, effect = found.groups()
            before: Raw = {"terrain": {"road": "clear", "bridge": "water"}.get(what, what)}
            after = before | {"damaged": "damaged" in effect} | ({"terrain": "rubble"} if "rubble" in effect else {})
            if "cut" in effect:
                before["route"], after["route"] = "intact", "cut"
            yield {"is": "UnmappedGroundHarmed", "distance": int(distance), "before": before, "after": after}


def _from_format_3(tables: Raw) -> None:
    """Migrate to format 4, whose lines are canonical: mark the lines that a `fix` set aside as they were typed."""
    for step in _steps(tables):
        step["events"] = list(_with_unmapped_ground(step["events"]))
    for line in tables["lines"].values():
        for left_out in line.get("sets_aside", ()):
            left_out["is_verbatim"] = True


MIGRATIONS: dict[int, Callable[[Raw], None]] = {1: _from_format_1, 2: _from_format_2, 3: _from_format_3}
"""The migration from each old format to the next."""
