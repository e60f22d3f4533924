"""Objects of Care, as people see it."""
