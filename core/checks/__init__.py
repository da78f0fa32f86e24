"""The check, by which the app catches up with the table before it rules. Scripts are never asked."""
