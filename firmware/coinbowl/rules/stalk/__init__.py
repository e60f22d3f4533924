"""The stalk: one hunter follows one animal over a hex map."""
