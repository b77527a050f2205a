"""Teaching one game: examples that its own rules work out, the briefing and the quiz."""
