"""What every pane is built from: its base class, what it is handed, and how it declares keys."""
