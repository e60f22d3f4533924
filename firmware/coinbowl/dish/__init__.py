"""From landings to answers: flips, rolls, lessons, chores and the mount."""
