"""Adds the slide of the briefing that is being shown, and who has done the quiz."""
