"""Hexes, and the maps that they make up."""
