"""Load, as people see it."""
