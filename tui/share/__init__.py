"""Serving the table's page. Nothing here is imported until the referee shares a game."""
