"""Finds what is wrong with a build, and says how to mend it."""
