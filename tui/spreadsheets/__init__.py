"""Reading the files that spreadsheets save."""
