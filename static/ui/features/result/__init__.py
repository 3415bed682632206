"""The result of the last roll, and the actions that can still change it."""
