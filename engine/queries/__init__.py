"""Read-only questions about a game, such as which actions are available."""
