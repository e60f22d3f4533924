"""Luck, as people see it."""
