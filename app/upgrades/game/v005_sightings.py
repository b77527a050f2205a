"""Adds sightings, rulings on streets, what phones say of their position, and the option that asks them."""
