"""The stalk, as people see it."""
