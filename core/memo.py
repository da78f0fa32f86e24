"""Caching for functions of one immutable value that cannot be hashed."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

Value = TypeVar("Value")
Result = TypeVar("Result")

# Enough for the game on the screen to outlast the drafts that preview a line.
_KEPT = 4


def remember_recent(function: Callable[[Value], Result]) -> Callable[[Value], Result]:
    """Reuse a recent result when the very same object is passed again."""
    recent: deque[tuple[Value, Result]] = deque(maxlen=_KEPT)

    @wraps(function)
    def remembering(value: Value) -> Result:
        for known, result in recent:
            if known is value:
                return result
        recent.appendleft((value, function(value)))
        return recent[0][1]

    return remembering
