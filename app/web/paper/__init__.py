"""Printed matter: which A4 sheets a game's kit has, and the results as a file."""
