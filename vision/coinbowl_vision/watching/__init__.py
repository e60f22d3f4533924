"""From frames to landings. `watcher` is the way in."""
