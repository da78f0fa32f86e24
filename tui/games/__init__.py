"""The open game and its files: opening, loading, exporting, and the demo's tour."""
