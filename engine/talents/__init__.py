"""What each talent does, as data by id. An edition's entries are loaded on first use."""
