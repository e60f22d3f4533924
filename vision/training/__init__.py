"""Draws dice and trains the two networks in `coinbowl_vision/dice/` on them. It is not installed."""
