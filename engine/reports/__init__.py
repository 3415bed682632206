"""Reports of a mission, built from its log: the recap and the summary."""
