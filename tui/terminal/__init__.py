"""What a terminal sends, made safe for Textual to read."""
