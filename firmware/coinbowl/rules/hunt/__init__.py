"""The party’s hunt, on a pool of d6."""
