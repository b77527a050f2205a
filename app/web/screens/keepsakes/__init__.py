"""What is taken home after a game, and what is not left behind."""
