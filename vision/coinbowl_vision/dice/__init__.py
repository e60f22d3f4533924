"""Find six-sided dice, and read their pips."""
