"""The organiser's pages: games, their set-up, printing, backups and keys."""
