"""Moving a game between servers as one file."""
