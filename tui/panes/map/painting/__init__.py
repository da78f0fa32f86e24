"""The brush, which paints terrain on the map."""
