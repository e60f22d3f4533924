"""Golden Fields: kids outwit monsters."""
