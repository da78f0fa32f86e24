"""Earlier lines, for Up and Down."""

from collections.abc import Iterable


class History:
    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._lines = list(lines)
        self._recalled: int | None = None
        self._unfinished = ""

    def remember(self, line: str) -> None:
        self._recalled = None
        if line not in self._lines[-1:]:
            self._lines.append(line)

    def recall(self, step: int, typed: str) -> str:
        """Step back (-1) or forward (1), and return the line there. After the latest comes what was being typed."""
        if self._recalled is None:
            self._recalled, self._unfinished = len(self._lines), typed
        self._recalled = max(0, self._recalled + step)
        if self._recalled < len(self._lines):
            return self._lines[self._recalled]
        self._recalled = None
        return self._unfinished
