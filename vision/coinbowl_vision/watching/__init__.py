"""What is new on the floor, whichever it is. `view` is what a finder of coins or of dice is given."""
