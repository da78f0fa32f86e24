"""Cutting a typed line into tokens, and stepping through them."""
