"""Posts to the group’s chat what every player may know. It only ever sends."""
