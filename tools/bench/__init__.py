"""`make bench`: start-up, size, taps and odds, as Markdown tables."""
