"""The differences from a release that are meant. docs/releases.md lists them for players."""

import re


def _last_line(pattern, *, refused=False):
    """Return a test for a difference at a line of that pattern. The line must be accepted, or else be `refused`."""

    def explains(difference):
        is_refused = difference.field == "ok"
        return is_refused == refused and bool(re.search(pattern, difference.script[-1], re.IGNORECASE))

    return explains


def _reopens_skipped_rolls(difference):
    has_skip = any(re.match(r"skip|x\b", line, re.IGNORECASE) for line in difference.script)
    return has_skip and difference.field.startswith("pending") and _last_line(r"^fix\b")(difference)


# Each correction has the releases that it corrects, and a test of whether it explains a difference.
CORRECTIONS = {
    "`#` and a digit number something": (["1.0"], _last_line(r"#\d")),
    "a hex before a type is no count": (["1.0"], _last_line(r"^unit\b.*\b0\d{3}\s+[a-z]")),
    "a `fix` offers skipped rolls that it has changed": (["1.0"], _reopens_skipped_rolls),
    "faces with their total are one roll": (["1.1"], _last_line(r"\d\W*\(\d+\)|\d\)\W*\d")),
    "the wrong dice are refused": (["1.1"], _last_line(r"\dd6", refused=True)),
    "the number of a list's item is no count": (["1.1"], _last_line(r"^unit\W+\d+[.)]\s")),
}


def correction_for(release, difference):
    """Return the name of the correction that explains a difference from that release, or None if it is a break."""
    for name, (releases, explains) in CORRECTIONS.items():
        if release in releases and explains(difference):
            return name
    return None
