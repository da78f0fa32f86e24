"""Commands: what a line means, as a frozen value.

`language` reads one from text and writes its canonical line, and `rules` carries it out. Whatever inside the program
wants something played makes a command, and never a line.
"""

from msgspec import Struct


class Value(Struct, frozen=True):
    """A part of a command. Units and sides are given by name, so a command can be played again on a changed game."""


class Command(Value, frozen=True):
    """One line's meaning."""
