"""Text in columns."""

from collections.abc import Sequence


def aligned(rows: Sequence[Sequence[str]], gap: int = 1) -> list[str]:
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(max(map(len, rows)))]
    return ["".join(cell.ljust(width + gap) for cell, width in zip(row, widths, strict=False)).rstrip() for row in rows]
