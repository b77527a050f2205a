"""What the organiser's screens share: the set-up's forms, read and filled."""
