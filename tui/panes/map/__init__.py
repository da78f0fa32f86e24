"""The Map pane."""
