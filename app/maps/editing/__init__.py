"""A board in the making, and the edits that an organiser makes to it."""
