"""What drawing is made of: rows of styled text, the themes, and the sharing of space."""
