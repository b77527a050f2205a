"""A module with `commands` for each part of the product."""
