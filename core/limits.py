"""How large things may grow."""

from fizzle.core.errors import Refusal

UNITS = 2_000
GAME_LINES = 50_000
LINE_LENGTH = 2_000
NAME_LENGTH = 40
COUNT = 200
SCRIPT_BYTES = 5_000_000
EXPORTED_SCRIPT_BYTES = 500_000_000  # More than the longest game of the longest lines.
BOARD_BYTES = 250_000  # More than the largest map, with terrain and a road in every hex.
MAP_SIDE = 99
BOARDS_A_SIDE = 4
ROUTE_LENGTH = 1_000
QUEUED_SHOTS = 20_000
STRUCTURE_POINTS = 999
SHEET_ROWS = 5_000
SHEET_COLUMNS = 256
ROWS_ABOVE_HEADER = 30
UNPACKED_BYTES = 20_000_000
WORKBOOK_TAGS = 250_000
WORKBOOK_TEXT = 5_000_000
WORKBOOK_CELLS = 2_000_000
FILLED_CELLS = 100_000
PORT = 65_535


def enforce(amount: int, limit: int, holder: str, things: str, advice: str) -> None:
    """Refuse an amount that is over its limit.

    The other arguments word the message, as in "a line holds", "characters" and "Split it."
    """
    if amount > limit:
        raise Refusal(f"Over the limit: {holder} at most {limit:,} {things}. {advice}")
