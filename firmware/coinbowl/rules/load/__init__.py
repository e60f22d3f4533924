"""Load: packs, slots and encumbrance."""
