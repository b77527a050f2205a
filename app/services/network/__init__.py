"""How phones reach this computer: the tunnel, and the test with one's own phone."""
