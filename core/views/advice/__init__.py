"""Odds, forecasts and targets, in words and bars."""
