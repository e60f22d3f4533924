"""Slow trials in place of a real build: coins are thrown at it, and light is traced through it."""
