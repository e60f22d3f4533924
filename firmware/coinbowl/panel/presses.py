"""What each button is for, as the card and the doctor tell it."""

from coinbowl.panel.gestures import SHUTDOWN_HOLD

MEANINGS = {  # of a press, and of a hold
    "shoot": ("Shoot, then flip a coin", "That shot is a critical hit"),
    "hunt": ("Hunt, or go on with a stalk", "Start or abandon a stalk"),
    "recover": ("End the combat and search", "Leave the field: kept coins are lost"),
    "heads": ("Heads, or yes", "After tails: that was the lucky coin"),
    "tails": ("Tails, or no", "After tails: minimum damage"),
    "next": ("The next archer", ""),
    "undo": ("Take back the last step", f"For {SHUTDOWN_HOLD:g} seconds: shut down"),
}
