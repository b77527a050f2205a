"""A troop's own game: its file, the library, a game's own copy, and trying it with bots."""
