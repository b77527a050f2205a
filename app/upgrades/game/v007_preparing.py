"""Adds the children's age group, the meeting place, and which captains have practised."""
