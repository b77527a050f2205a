"""What the projector and the chronicle show, to anyone."""
