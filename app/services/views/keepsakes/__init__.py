"""The stories of a finished game: each child's own, and the turning points of the whole."""
