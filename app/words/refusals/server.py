"""Refusals about access, requests and the server itself."""

from app.words.catalogue import N_

MESSAGES = {
    "token_missing": N_("This needs a private link. Open the link or scan the QR code that you were given."),
    "token_wrong": N_("This link is not valid here. Ask the organiser for the current one."),
    "code_wrong": N_("No game has this code. Check it against your printout."),
    "organiser_only": N_("This needs the organiser’s link, which the server prints when it starts."),
    "referee_only": N_("Only a referee may do this."),
    "other_site": N_("The request came from another site, so it was not carried out."),
    "no_such_page": N_("There is nothing at this address."),
    "wrong_method": N_("This address does not take that kind of request."),
    "bad_request": N_("The request could not be read."),
    "body_not_json": N_("The request’s body is not valid JSON."),
    "body_too_large": N_("The request is larger than the limit of %(megabytes)s MB."),
    "upload_stalled": N_(
        "This was arriving too slowly, so nothing was saved. Check the connection, and send it again."
    ),
    "storage_failed": N_("The database could not be used, so nothing was saved: %(cause)s."),
    "database_too_new": N_("This database was written by a newer release. It was left untouched; please upgrade."),
    "stored_too_new": N_("This was saved by a newer release, so it was not opened. Please upgrade."),
    "role_not_allowed": N_("Your link does not allow this."),
    "database_url_unsupported": N_(
        "The database URL must look like postgresql://user:password@host/name or sqlite:///games.sqlite3."
    ),
    "disk_full": N_(
        "The server’s disk is full or takes no more data, so nothing was saved. Free some space on it, then try again."
    ),
    "database_unavailable": N_("The database is not available, so nothing was saved. Try again in a moment."),
    "database_lost_in_commit": N_("The database stopped answering, so this may not have been saved. Try again."),
    "workers_need_postgresql": N_(
        "Several workers need PostgreSQL: SQLite cannot tell one process what another has changed, "
        "so screens would fall behind. Set STREET_CAPTURE_DATABASE_URL, or run one worker."
    ),
    "too_many_streams": N_("The server has as many live screens as it takes (%(limit)s)."),
    "owner_only": N_("Only the server’s administrator may do this."),
    "organiser_twice": N_("There is already an organiser called %(name)s."),
    "unknown_organiser": N_("There is no such organiser."),
    "cannot_listen": N_("Cannot listen on %(host)s, port %(port)s: %(cause)s. Try another --port."),
    "too_many_guesses": N_(
        "This code is wrong, like many from this network. Check each character, or scan the QR code."
    ),
}
