"""An order of battle as the rows of a spreadsheet: what they mean, and the roster written as such rows."""
