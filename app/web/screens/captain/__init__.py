"""The captain's phone."""
