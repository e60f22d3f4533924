"""Golden Fields, as people see it."""
