"""What a referee does: judges reports and disputes, publishes, corrects, and runs the day."""
