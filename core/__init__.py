"""Rules, game state, the command language and odds. No I/O, clock or global randomness."""
