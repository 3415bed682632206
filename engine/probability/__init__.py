"""Exact odds, advice and forecasts. Packed tallies are internal to this package."""
