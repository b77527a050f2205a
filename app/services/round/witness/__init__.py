"""What those who stood in a street say of it, and where their words differ from what would be counted."""
