"""Refusals about access, requests and the server itself."""

from app.words.catalogue import N_

MESSAGES = {
    "token_missing": N_("This needs a private link. Open the link or scan the QR code that you were given."),
    "token_wrong": N_("This link is not valid here. Ask the organiser for the current one."),
    "code_wrong": N_("No game has this code. Check it against your sheet."),
    "organiser_only": N_("This needs the organiser’s link, which the server prints when it starts."),
    "referee_only": N_("Only a referee may do this."),
    "other_site": N_("The request came from another site, so it was not carried out."),
    "no_such_page": N_("There is nothing at this address."),
    "wrong_method": N_("This address does not take that kind of request."),
    "bad_request": N_("The request could not be read."),
    "body_not_json": N_("The request’s body is not valid JSON."),
    "body_too_large": N_("The request is larger than the limit of %(megabytes)s MB."),
    "storage_failed": N_("The database could not be used, so nothing was saved: %(cause)s."),
    "database_too_new": N_("This database was written by a newer release. It was left untouched; please upgrade."),
    "database_url_unsupported": N_("The database URL must name an SQLite file, such as sqlite:///games.sqlite3."),
    "cannot_listen": N_("Cannot listen on %(host)s, port %(port)s: %(cause)s. Try another --port."),
    "too_many_guesses": N_("Too many wrong codes came from this network. Wait a minute, or scan the QR code."),
}
