"""A module with a `router` for each screen; its templates are in the folder of the same name."""
