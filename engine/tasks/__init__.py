"""Computing a task from a draft: its cost and modifiers, and opposed and extended tasks."""
