"""The whole screen: the frame that holds the panes, and the two Textual widgets that show it."""
