"""Putting a team and its deck together, before a game or during it."""
