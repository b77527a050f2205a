"""The theme editor's form: what was typed, what its buttons do to that, and the theme that it comes to."""
