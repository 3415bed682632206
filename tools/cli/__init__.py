"""Ready Room: the built site, the command that serves it and, in the wheel, the engine."""
