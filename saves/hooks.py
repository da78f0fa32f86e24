"""Teaches msgspec to write and read a hex, the one stored type that it does not know."""

from fizzle.core.model.hexes import Hex, hex_from_stored, hex_to_stored


def enc_hook(value: object) -> object:
    return hex_to_stored(value) if isinstance(value, Hex) else list(value)  # type: ignore[call-overload]


def dec_hook(_type: type, text: str) -> Hex:
    return hex_from_stored(text)
