"""The themes, and what each style's name means under one. No other module names a colour."""

from functools import cache
from string import Template

from rich.style import Style
from textual.theme import Theme

from fizzle.tui.drawing.sides import SIDE_COLOURS

THEME_NAMES = ("dark", "light", "contrast")
# The sides' colours stay apart when a terminal has only 16, and the background and the map's tints when it has 256.
# fmt: off
_COLOURS = {
    #              dark       light      contrast
    "text":       ("#e3e6ee", "#1c2028", "#ffffff"),
    "background": ("#14171f", "#fbfaf6", "#000000"),
    "panel":      ("#262b3a", "#e4e2da", "#202020"),
    "quiet":      ("#939bad", "#5d6472", "#d0d0d0"),
    "border":     ("#4b5266", "#a9adb5", "#a0a0a0"),
    "notable":    ("#f0c674", "#8a5700", "#ffff00"),
    "grave":      ("#ff8f80", "#b3261e", "#ff7070"),
    "good":       ("#9fd68a", "#1e6b2a", "#50ff50"),
    "command":    ("#7fd1f0", "#00629b", "#50ffff"),
    "zone":       ("#c98bdb", "#7b2e9e", "#ff80ff"),
    "red":        ("#ff6b60", "#b80000", "#ff5555"),
    "blue":       ("#6b8cff", "#0020c0", "#6b8cff"),
    "green":      ("#6be06b", "#007a00", "#55ff55"),
    "yellow":     ("#f5e05a", "#9a5b00", "#ffff55"),
    "white":      ("#ffffff", "#000000", "#ffffff"),
    "forest":     ("#1d3a24", "#cfeec8", "#003000"),
    "town":       ("#4a4640", "#e2d9c8", "#444444"),
    "swamp":      ("#213a36", "#c0ddd4", "#003030"),
    "water":      ("#172d56", "#c8def5", "#001a44"),
    "rubble":     ("#3e301f", "#ead6c2", "#3a3000"),
    "crater":     ("#6b2318", "#f4c0b4", "#500000"),
    "blast":      ("#2c2921", "#fbf0d2", "#2a2a20"),
    "barred":     ("#301c36", "#efe2f5", "#300030"),
    "mild":       ("#33301c", "#fbf0c8", "#303000"),
    "warm":       ("#55401a", "#fad9a0", "#5f3f00"),
    "hot":        ("#7a3414", "#f7b48c", "#870000"),
}
# fmt: on

# Rich's words for a style, with $ before a colour of the theme.
_STYLES = {
    "base": "$text on $background",
    "strong": "bold",
    "quiet": "$quiet",
    "border": "$border",
    "notable": "$notable",
    "grave": "bold $grave",
    "good": "$good",
    "command": "$command",
    "zone": "$zone",
    "struck": "strike $quiet",
    "marked": "underline",
    "selected": "reverse",
    "faint": "italic not bold",
    "banner": "bold $background on $notable",
    "bar": "on $panel",
    "chore": "$good",
    "hint": "$quiet",
    "added": "$quiet",
    "doubt": "bold $notable",
    "question": "bold $notable",
    "note": "italic",
    "code": "#000000 on #ffffff",  # A camera reads a QR code best in black on white, whatever the theme.
    **dict.fromkeys(("plain", "aligned", "check"), "none"),
    **{side: f"bold ${side}" for side in SIDE_COLOURS},
    **{
        ground: f"on ${ground}"
        for ground in ("forest", "town", "swamp", "water", "rubble", "crater", "blast", "barred")
    },
    **{worth: f"on ${worth}" for worth in ("mild", "warm", "hot")},
}


def _colours(theme: str) -> dict[str, str]:
    return {name: colours[THEME_NAMES.index(theme)] for name, colours in _COLOURS.items()}


@cache
def style_of(theme: str, names: str) -> Style:
    meanings = (Template(_STYLES[name]).substitute(_colours(theme)) for name in ("base", *names.split()))
    return Style.combine(map(Style.parse, meanings))


@cache
def textual_theme(theme: str) -> Theme:
    colours = _colours(theme)
    return Theme(
        f"fizzle-{theme}",
        primary=colours["blue"],
        accent=colours["notable"],
        error=colours["grave"],
        foreground=colours["text"],
        background=colours["background"],
        panel=colours["panel"],
        dark=theme != "light",
        variables={"text-muted": colours["quiet"]},
    )
