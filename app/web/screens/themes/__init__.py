"""The library of themes and their editor."""
