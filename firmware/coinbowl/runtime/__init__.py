"""The running device: the writer, its threads and the snapshot."""
