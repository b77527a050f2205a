"""Takes the children's names out of what is stored of a game, and leaves its results."""
