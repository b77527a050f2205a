"""The open round as the teams play it: placing, reporting, picks, and how it would end."""
