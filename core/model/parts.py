"""The parts of an Ogre, as its record sheet lists them."""

from enum import StrEnum


class Part(StrEnum):
    """A part of an Ogre, in the order of the damage rolls. Its value is the word in lines, saves and JSON."""

    MAIN = "main"
    SECONDARY = "secondary"
    AP = "ap"
    MISSILE = "missile"
    RACK = "rack"
    INTERNAL = "internal"
    ARM = "arm"
    TREADS = "treads"


USUAL_PARTS = tuple(part for part in Part if part is not Part.ARM)
"""The seven parts that every Ogre's record sheet has. Only the Vulcan has arms."""
WEAPONS = (Part.MAIN, Part.SECONDARY, Part.AP, Part.MISSILE, Part.RACK)
BATTERIES = (Part.MAIN, Part.SECONDARY)
"""The weapons that an Ogre fires at a missile unless it is told otherwise."""
AMMUNITION: dict[str, Part] = {Part.MISSILE: Part.MISSILE, Part.RACK: Part.INTERNAL}
"""For each weapon that uses something up when it fires, the part that it uses up."""
