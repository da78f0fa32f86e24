"""A detonation and all that follows from it."""
