"""The command language: reads a typed line and calls the rule that it names."""
