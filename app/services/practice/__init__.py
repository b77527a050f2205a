"""Play with no children in the street: bots, the demo and scenarios."""
