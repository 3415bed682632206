"""Characters and ships, with their equipment, talents and traits."""
