"""The phones of players and marshals."""
