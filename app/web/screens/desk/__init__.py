"""The referees' desk."""
