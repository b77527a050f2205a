"""Backups: where they go, who makes them, and how they stand."""
