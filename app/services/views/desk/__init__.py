"""What referees may see."""
