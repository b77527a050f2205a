"""From a view or a refusal to a page."""
