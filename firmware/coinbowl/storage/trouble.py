"""Faults that lie outside the game."""


class Trouble(Exception):
    """Something is wrong with a file, the disk or the network. The message is one sentence for the user."""
