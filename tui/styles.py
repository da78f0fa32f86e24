"""The themes, and what each style's name means under one. No other module names a colour."""

from functools import cache
from string import Template

from rich.style import Style
from textual.theme import Theme

# fmt: off
_COLOURS = {
    #              dark
    "text":       ("#e3e6ee",),
    "background": ("#14171f",),
    "panel":      ("#262b3a",),
    "quiet":      ("#939bad",),
    "line":       ("#4b5266",),
    "notable":    ("#f0c674",),
    "grave":      ("#ff8f80",),
    "good":       ("#9fd68a",),
    "typed":      ("#7fd1f0",),
    "zone":       ("#c98bdb",),
    "red":        ("#ff8f80",),
    "blue":       ("#7fb8ff",),
    "green":      ("#9fd68a",),
    "yellow":     ("#f0c674",),
    "white":      ("#ffffff",),
    "forest":     ("#1d3a24",),
    "town":       ("#403c36",),
    "swamp":      ("#2c3a36",),
    "water":      ("#173356",),
    "rubble":     ("#38291f",),
    "crater":     ("#6b2318",),
    "blast":      ("#2a2519",),
    "barred":     ("#281c30",),
}
# fmt: on
THEME_NAMES = ("dark",)

# Rich's words for a style, with $ before a colour of the theme.
_STYLES = {
    "base": "$text on $background",
    "strong": "bold",
    "quiet": "$quiet",
    "line": "$line",
    "notable": "$notable",
    "grave": "bold $grave",
    "good": "$good",
    "typed": "$typed",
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
    "note": "italic",
    **dict.fromkeys(("plain", "aligned", "check"), "none"),
    **{side: f"bold ${side}" for side in ("red", "blue", "green", "yellow", "white")},
    **{
        ground: f"on ${ground}"
        for ground in ("forest", "town", "swamp", "water", "rubble", "crater", "blast", "barred")
    },
}


def _colours(theme: str) -> dict[str, str]:
    return {name: colours[THEME_NAMES.index(theme)] for name, colours in _COLOURS.items()}


@cache
def style_of(theme: str, names: str) -> Style:
    meanings = (Template(_STYLES[name]).substitute(_colours(theme)) for name in ("base", *names.split()))
    return Style.combine(map(Style.parse, meanings))


def textual_theme(theme: str) -> Theme:
    """For Textual's own widgets."""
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
