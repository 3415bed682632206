"""Scoring d20s, resolving tasks, and challenge dice."""
