"""What an organiser does with boards: brings them in, keeps them, edits and tests them."""
