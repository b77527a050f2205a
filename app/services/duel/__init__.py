"""What people do at a duel's table, and the deck that they play with."""
