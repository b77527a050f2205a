"""One function for each thing that a person does, and the views that each role may see."""
