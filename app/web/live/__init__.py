"""Screens that follow a game: one rendering for each audience, sent as a stream."""
