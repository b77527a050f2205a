"""Adds the passes of players and marshals, the names of adults' links, and calls for help."""
