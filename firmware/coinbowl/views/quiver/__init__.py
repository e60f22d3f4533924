"""The quiver, as people see it."""
