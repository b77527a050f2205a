"""The organiser's library of boards, with its importer and editor."""
