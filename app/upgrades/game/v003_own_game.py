"""A set-up has a theme, and its rules have ranks, special rounds, a deck and values: by default the classic ones."""
