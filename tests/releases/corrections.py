"""The differences from a release that are meant. docs/releases.md lists them for players."""

import re


def _numbers_something(difference):
    return re.search(r"#\d", difference.script[-1]) and difference.field != "ok"


# Each correction has the releases that it corrects, and a test of whether it explains a difference.
CORRECTIONS = {
    "`#` and a digit number something": (["1.0"], _numbers_something),
}


def correction_for(release, difference):
    """Return the name of the correction that explains a difference from that release, or None if it is a break."""
    for name, (releases, explains) in CORRECTIONS.items():
        if release in releases and explains(difference):
            return name
    return None
