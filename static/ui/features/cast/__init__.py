"""The list of characters and ships in the scene."""
