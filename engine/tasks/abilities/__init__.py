"""Which talents' abilities apply to a task, and what they cost."""
