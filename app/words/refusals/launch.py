"""Refusals about starting and stopping the server, and about how phones reach it."""

from app.words.catalogue import N_

MESSAGES = {
    "already_running": N_("Street Capture is already running with these games, at %(address)s"),
    "already_starting": N_("Street Capture is already starting with the games in %(folder)s. Look for its window."),
    "postgresql_driver_missing": N_(
        "PostgreSQL’s driver is not installed, or lacks its library. Install libpq, or the Python package "
        "psycopg-binary. SQLite needs neither."
    ),
    "cannot_stop_here": N_("This server cannot be stopped from a page. Stop it where it was started."),
    "too_many_keys": N_("Too many wrong links or keys have come from this network. Try again in five minutes."),
    "tunnel_not_here": N_("This server has a public address of its own, or several processes, so it runs no tunnel."),
    "tunnel_program_missing": N_("The program cloudflared was not found on this computer. Install it first."),
    "tunnel_token_unreadable": N_("That is not a tunnel’s token. It is a very long word that begins with “eyJ”."),
    "tunnel_address_unreadable": N_("Type the tunnel’s address without anything after it, such as hra.example.org."),
    "no_streams_in_tunnel": N_("A quick tunnel carries no streams. Ask every few seconds instead."),
    "phone_test_over": N_("The phone got through, but this code is from an earlier test. Scan the current one."),
}
