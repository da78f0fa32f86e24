"""The Textual app and the command line. No rule lives here."""
