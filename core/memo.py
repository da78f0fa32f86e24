"""Caching for functions of one immutable value that cannot be hashed."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from itertools import product
from typing import TypeVar

Value = TypeVar("Value")
Result = TypeVar("Result")

# Enough for the game on the screen to outlast the drafts that preview a line.
_KEPT = 4


def remember_recent(function: Callable[[Value], Result]) -> Callable[[Value], Result]:
    """Decorate a function so that it reuses a recent result when the very same object is passed again."""
    return remember_and_update(lambda _known, _result, _value: None)(function)


def remember_and_update(
    *updates: Callable[[Value, Result, Value], Result | None],
) -> Callable[[Callable[[Value], Result]], Callable[[Value], Result]]:
    """Make a caching decorator that can also derive a new result from a recent one.

    Each update is given a recent argument, its result and the new argument. It returns the new result, or None if it
    cannot tell. The function itself runs only if no update can.
    """

    def decorate(function: Callable[[Value], Result]) -> Callable[[Value], Result]:
        recent: deque[tuple[Value, Result]] = deque(maxlen=_KEPT)

        def work_out(value: Value) -> Result:
            for (known, result), update in product(tuple(recent), updates):
                updated = update(known, result, value)
                if updated is not None:
                    return updated
            return function(value)

        @wraps(function)
        def remembering(value: Value) -> Result:
            # A copy, because a slow preview runs in another thread.
            for known, result in tuple(recent):
                if known is value:
                    return result
            result = work_out(value)
            recent.appendleft((value, result))
            return result

        return remembering

    return decorate
