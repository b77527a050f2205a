"""A street may have a value, which is 1 by default."""
