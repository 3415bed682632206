"""The application framework: browser events, actions, the session and rendering."""
