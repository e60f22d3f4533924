"""Frames in, landings out. Knows nothing of the game."""
