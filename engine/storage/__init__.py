"""A campaign's saved form. docs/storage.md describes it."""
