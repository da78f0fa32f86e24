"""The map's symbols. Every meaning has its own character; colour only repeats it."""

from collections.abc import Mapping
from typing import NamedTuple

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.tui.drawing.sides import side_style


class Symbol(NamedTuple):
    text: str
    meaning: str
    style: str = ""
    last_style: str = ""
    """The style of the last character, if that differs."""


class Cell(NamedTuple):
    units: Symbol | None
    mark: Symbol | None
    terrain: Symbol | None
    road: Symbol | None
    edges: Symbol | None
    """Two characters that replace the sides of the hex."""
    tint: str = ""
    seam: Symbol | None = None
    """What the hex shows if it is empty and two boards share it."""
    footing: Symbol | None = None
    """What its lower half shows if that is empty and a seam runs there."""
    worth: Symbol | None = None
    """The points that a strike here is worth, while `aim` shades the map. It has a sign, then one or two figures."""


MISSILE = Symbol("◆", "missile", "grave")
TARGET = Symbol("◎", "target", "grave")
FLIGHT = Symbol("●", "route", "notable")
EARLY = Symbol("✶", "shot here", "grave")
BLAST_EDGE = Symbol("○", "blast", "notable")
ZONE = Symbol("×", "fratricide", "zone")
FIRE = (Symbol("░", "1–2 shots", "quiet"), Symbol("▒", "3–6", "notable"), Symbol("▓", "7 or more", "grave"))
NEXT = Symbol("»«", "next", "grave")
SHOOTER = Symbol("()", "shoots", "notable strong")
CURSOR = Symbol("[]", "cursor", "banner")
SEAM_DOWN, SEAM_ACROSS, SEAM_CORNER = (Symbol(text, "seam", "zone") for text in "│─┼")
FROM_BLAST = "from blast"

TERRAIN_SYMBOLS = {
    ("forest", False): Symbol("♣", "forest", "forest"),
    ("forest", True): Symbol("♧", "damaged forest", "forest"),
    ("town", False): Symbol("■", "town", "town"),
    ("town", True): Symbol("□", "damaged town", "town"),
    ("swamp", False): Symbol('"', "swamp", "swamp"),
    ("water", False): Symbol("≈", "water", "water"),
    ("rubble", False): Symbol("%", "rubble", "rubble"),
    ("small-crater", False): Symbol("o", "small crater", "crater"),
    ("crater", False): Symbol("O", "crater", "crater"),
}
ROAD_SYMBOLS = {"intact": Symbol("=", "road", "strong"), "cut": Symbol("≠", "cut road", "notable")}
_TYPE_LETTERS = {
    "shvy": "SH",
    "mhwz": "MH",
    "hwz": "HZ",
    "lad": "LD",
    "gev": "GV",
    "gevpc": "PC",
    "mcp": "MP",
    "tower": "TW",
    "train": "TN",
    "building": "BD",
    "mar": "N",
    "hwt": "W",
    "ce": "E",
    "main": "MB",
}
# Where the first letter alone would be another common type's.
_LONE_LETTERS = {"HZ": "Z", "MH": "Z", "MC": "C", "CP": "P", "MP": "P", "PC": "G", "LG": "G", "LD": "D", "LA": "B"}


def in_two_letters(units: Symbol) -> str:
    """Shorten the symbol of a hex's units to two characters: the side, then a type's letter or the stack's size."""
    side, letters = units.text[0], units.text[1:]
    if units.meaning == "stack":
        return side + (letters[1] if letters[1].isdigit() else "+")
    letter = _LONE_LETTERS.get(letters.upper(), letters[0])
    if letters[0].islower():
        letter = letter.lower()
    return side + letter


def side_symbols(sides: tuple[str, ...]) -> dict[str, Symbol]:
    """Give each side a letter and a colour: the letter is its initial, if the initials differ."""
    initials = [side[0].lower() for side in sides]
    distinct = len(set(initials)) == len(sides) and all(letter.isascii() and letter.isalpha() for letter in initials)
    if not distinct:
        initials = [chr(ord("a") + index % 26) for index in range(len(sides))]
    return {side: Symbol(letter, side, side_style(sides, side)) for side, letter in zip(sides, initials, strict=True)}


def units_symbol(game: Game, sides: Mapping[str, Symbol], units: list[Unit]) -> Symbol:
    first = units[0]
    side, *others = dict.fromkeys(sides.get(unit.side or "", Symbol(" ", "")) for unit in units)
    if others:
        return Symbol(f"{side.text}+{others[0].text}", "stack", side.style, others[0].style or "plain")
    if units[1:]:
        return Symbol(f"{side.text}+{min(len(units), 9)}", "stack", side.style)
    letters = "OG" if game.type_of(first).kind == "ogre" else _TYPE_LETTERS.get(first.type, first.type.upper())
    letters = f"{letters[0]}{min(first.strength['squads'], 9)}" if "squads" in first.strength else letters[:2]
    if first.state == "disabled":
        return Symbol(side.text + letters.lower(), "disabled", f"{side.style} faint")
    return Symbol(side.text + letters, "Ogre" if letters == "OG" else first.type, side.style)
