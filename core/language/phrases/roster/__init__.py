"""The phrases of `unit`, `move` and `set` lines."""
