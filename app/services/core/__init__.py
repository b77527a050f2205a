"""What every service stands on: the backend, the write path, and reading and changing a game."""
