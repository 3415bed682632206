"""What every screen is made of: markup, controls, forms and the guard against double taps."""
