"""The differences from a release that are meant. docs/releases.md lists them for players."""

import re

_FACES_AND_TOTAL = r"\d\W*\(\d+\)|\d\)\W*\d"
_ONE_ROLL = "faces with their total are one roll"


def _last_line(pattern, *, refused=False):
    """Return a test for a difference at a line of that pattern. The line must be accepted, or else be `refused`."""

    def explains(difference):
        is_refused = difference.field == "ok"
        return is_refused == refused and bool(re.search(pattern, difference.script[-1], re.IGNORECASE))

    return explains


def _reopens_skipped_rolls(difference):
    has_skip = any(re.match(r"skip|x\b", line, re.IGNORECASE) for line in difference.script)
    return has_skip and difference.field.startswith("pending") and _last_line(r"^fix\b")(difference)


def _mends_across_a_house_rule(difference):
    """Whether a `fix` follows a house rule that was made during play."""
    commands = " ".join(re.match(r"[a-z]*", line.lower())[0] or "dice" for line in difference.script)
    return difference.field != "ok" and bool(re.search(r"\b(dice|roll)\b.* rule .*fix$", commands))


def _stops_before_writing_over(difference):
    """Whether a `fix` set aside a line that would have undone what the new die does."""
    return _last_line(r"^fix\b")(difference) and bool(re.search("would (bring back|write over)", difference.answer))


def _moves_a_launching_crawler(difference):
    has_launch = any(re.match(r"l(aunch)? .*crl", line, re.IGNORECASE) for line in difference.script)
    return has_launch and _last_line(r"^m(ove)?\b")(difference) and difference.field.startswith(("missiles", "pending"))


# Each correction has the releases that it corrects, and a test of whether it explains a difference.
CORRECTIONS = {
    "`#` and a digit number something": (["1.0"], _last_line(r"#\d")),
    "a hex before a type is no count": (["1.0"], _last_line(r"^unit\b.*\b0\d{3}\s+[a-z]")),
    "a weapon after an Ogre's type is that Ogre's": (["1.0"], _last_line(r"\w (main|secondary) battery")),
    "a `fix` offers skipped rolls that it has changed": (["1.0"], _reopens_skipped_rolls),
    "a `fix` plays each line under the rules of its own time": (["1.0", "1.1"], _mends_across_a_house_rule),
    "a `fix` stops before a line that would undo its result": (["1.0"], _stops_before_writing_over),
    "a route starts at its crawler": (["1.0", "1.1"], _moves_a_launching_crawler),
    _ONE_ROLL: (["1.1"], _last_line(_FACES_AND_TOTAL)),
    "the wrong dice are refused": (["1.1"], _last_line(r"\dd6", refused=True)),
    "the number of a list's item is no count": (["1.1"], _last_line(r"^unit\b.*\b\d+[.)]\s")),
}


def correction_for(release, difference):
    """Return the name of the correction that explains a difference from that release, or None if it is a break."""
    for name, (releases, explains) in CORRECTIONS.items():
        if release in releases and explains(difference):
            return name
    return None


def earlier_correction_for(release, difference):
    """Return the name of a correction to an earlier line that shows only now, or None.

    One roll in place of two may change no field at first. The script must be shrunk, so that every line has a part.
    """
    if release == "1.1" and any(re.search(_FACES_AND_TOTAL, line) for line in difference.script):
        return _ONE_ROLL
    return None
