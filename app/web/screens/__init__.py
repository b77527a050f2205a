"""The pages, in a folder for each kind of user. A module's `router` is found by itself; `_name.py` has none."""
