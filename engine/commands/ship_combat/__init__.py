"""The commands of ship combat."""
