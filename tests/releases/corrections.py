"""The differences from a release that are meant. docs/releases.md lists them for players."""

CORRECTIONS = {}


def correction_for(difference):
    """Return the name of the correction that explains a difference, or None if it is a break."""
    for name, explains in CORRECTIONS.items():
        if explains(difference):
            return name
    return None
