"""The `fizzle` command. Only opening the app imports Textual."""
