"""A warhead from its launch to its arrival."""
