"""Merges imported entries into the roster."""
