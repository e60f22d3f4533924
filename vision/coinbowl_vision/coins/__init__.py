"""Find a coin, read its face, and keep what has been taught."""
