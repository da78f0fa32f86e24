"""Finding where a missile would do most good. It is imported only when `aim` is typed."""
