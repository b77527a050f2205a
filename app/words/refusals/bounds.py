"""Refusals that keep a game, and its file, within bounds."""

from app.words.catalogue import N_

MESSAGES = {
    "allowance_spent": N_("This game has had too many messages of this kind from you. A referee can enter it instead."),
    "version_needed": N_("After so many saves in a round, a save with a key needs its base_version, now %(version)s."),
    "too_many_values": N_("This JSON holds more values than the limit of %(limit)s."),
    "game_upload_too_large": N_(
        "In the browser and by API, a game’s file may have at most %(limit)s MB. The command import-game takes any."
    ),
}
