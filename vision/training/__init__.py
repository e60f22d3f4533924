"""Draws dice and trains the networks in `coinbowl_vision/dice/` on them. It is not installed."""
