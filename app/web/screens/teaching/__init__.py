"""The screens that teach a game."""
