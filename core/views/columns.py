"""Text in columns."""

from collections.abc import Sequence


def aligned(rows: Sequence[Sequence[str]], gap: int = 1) -> list[str]:
    widths = [0] * max(map(len, rows))
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], len(cell))
    lines = []
    for row in rows:
        padded = [cell.ljust(width + gap) for cell, width in zip(row, widths, strict=False)]
        lines.append("".join(padded).rstrip())
    return lines
