"""Each feature's views, actions and state.

A package's `__init__` loads at start-up. It has the actions that other features' controls name,
and imports the package's dialogs lazily.
"""
