"""What stands on the board: terrain and the roster."""
