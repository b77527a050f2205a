"""Street Capture: a live game of capturing streets in a town."""
