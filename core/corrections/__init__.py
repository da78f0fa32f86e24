"""Changing a roll, and playing the later lines again."""
