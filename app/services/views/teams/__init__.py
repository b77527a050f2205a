"""What captains, players and marshals may see."""
