"""The commands of personal combat."""
