from itertools import combinations

import pytest
from rich.color import ColorSystem

from fizzle.tui.drawing.styles import THEME_NAMES, style_of

GROUNDS = ("plain", "forest", "town", "swamp", "water", "rubble", "crater", "blast", "barred")


@pytest.mark.parametrize("theme", THEME_NAMES)
def test_the_maps_tints_differ_by_a_tenth_of_red_green_or_blue_in_256_colours(theme):
    shown = {name: style_of(theme, name).bgcolor.downgrade(ColorSystem.EIGHT_BIT).get_truecolor() for name in GROUNDS}
    for one, other in combinations(GROUNDS, 2):
        assert max(abs(a - b) for a, b in zip(shown[one], shown[other], strict=True)) > 25, (one, other)
