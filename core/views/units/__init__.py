"""The roster, and one unit in full."""
