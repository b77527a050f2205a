"""The children themselves: who is in which team, where they are, and who needs help."""
