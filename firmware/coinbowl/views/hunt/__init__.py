"""The hunt, as people see it."""
