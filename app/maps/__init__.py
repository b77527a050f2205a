"""Boards: their file format, import from map data, checks and drawing."""
