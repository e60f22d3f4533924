"""Makes the manual's pictures and wiring tables: `make drawings`."""
