"""From a view or a refusal to a page, with its styles and scripts."""
