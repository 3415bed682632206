"""The rules of personal combat."""
