"""Kept boards: the terrain of one printed board, taken from a game and laid in later ones."""
