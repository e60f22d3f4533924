"""The phone page: views out, commands in. Knows no rule."""
