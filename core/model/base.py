"""The base of every value in a game."""

from msgspec import Struct


class Frozen(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An immutable, typed value that can be saved.

    Defaults are left out of saves, so changing one changes the save format. A value that never changes cannot come to
    hold itself, so the cycle collector need not follow it.
    """
