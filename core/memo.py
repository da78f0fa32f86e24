"""Caching for functions of one immutable value that cannot be hashed."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

Value = TypeVar("Value")
Result = TypeVar("Result")


def remember_last(function: Callable[[Value], Result]) -> Callable[[Value], Result]:
    """Reuse the last result for as long as the very same object is passed."""
    last: tuple[Value, Result] | None = None

    @wraps(function)
    def remembering(value: Value) -> Result:
        nonlocal last
        if last is None or last[0] is not value:
            last = (value, function(value))
        return last[1]

    return remembering
