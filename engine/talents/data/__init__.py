"""The talents of both editions, as data."""
