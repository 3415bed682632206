"""Conversions from the earlier storage formats."""
