"""Keep the last throws in memory, save them as a report, and watch them again."""
