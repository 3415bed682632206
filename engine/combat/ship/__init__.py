"""The rules of starship combat."""
