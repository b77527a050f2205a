"""Refusals about backups, exports and imports."""

from app.words.catalogue import N_

MESSAGES = {
    "folder_missing": N_("The server has no folder %(folder)s. If it is on a USB stick, plug that in."),
    "folder_not_absolute": N_("“%(folder)s” is not a folder’s whole path, such as E:\\ or /Volumes/USB."),
    "second_folder_is_set": N_("The second folder was set when the server started, and can be changed only there."),
    "backup_broken": N_("One game could not be read. The server’s log says more."),
    "backups_need_owner": N_("Tell the server’s administrator, and download your games meanwhile."),
    "no_backup_no_migration": N_(
        "The database needs an upgrade, but was left untouched, "
        "since its backup could not be written to %(folder)s: %(cause)s."
    ),
    "not_a_game_file": N_("This is not a game’s backup or export."),
    "game_file_too_new": N_(
        "This game comes from a newer release (format %(found)s; this one reads %(known)s). "
        "Nothing was imported; please upgrade."
    ),
    "game_file_too_large": N_("A game’s file may have at most %(limit)s MB."),
    "in_game_file": N_("This game’s file is damaged, so nothing was imported."),
    "field_does_not_fit": N_("“%(field)s” does not fit the rest of the game."),
    "game_already_here": N_(
        "“%(name)s” is already here (rounds published: %(here)s here, %(there)s in the file). "
        "To overwrite it, choose to replace it."
    ),
    "game_of_another_organiser": N_("Another organiser already has this game on this server."),
    "links_in_use": N_("Another game on this server already uses this game’s links or codes."),
    "no_database": N_("There are no games in %(folder)s. Is --data-dir right?"),
}
