"""The tables of the rules, as text."""
