"""Ratios measured side by side in one run, on loopback. They are not tests."""
