"""The territory duel."""
