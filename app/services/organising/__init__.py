"""What an organiser does with a game before it starts: set it up, check it, rehearse it, copy it."""
