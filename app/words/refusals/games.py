"""Refusals in a street game or a scenario."""

from app.words.catalogue import N_

MESSAGES = {
    "unknown_team": N_("There is no team “%(name)s”."),
    "unknown_player": N_("There is no player “%(name)s”."),
    "unknown_card": N_("There is no card “%(name)s”."),
    "unknown_street": N_("There is no street “%(name)s” on this board."),
    "team_twice": N_("Two teams are called “%(name)s”."),
    "player_twice": N_("%(player)s is placed twice."),
    "card_twice": N_("The card %(card)s is used twice."),
    "card_of_wrong_rank": N_("“%(name)s” must be a card of the rank %(rank)s."),
    "past_last_round": N_("Round %(round)s is past the game’s last round, %(last)s."),
    "unknown_game": N_("There is no such game on this server."),
    "unknown_time_zone": N_("“%(name)s” is not a time zone. Use a name such as Europe/Prague."),
    "report_window_too_long": N_("The report window cannot be longer than a round."),
    "start_in_past": N_("The start time has already passed. Pick a later one, or leave it for a referee to start."),
    "start_too_far": N_("The start time is years away. Check the date."),
    "game_unnamed": N_("Give the game a name."),
    "team_unnamed": N_("Team %(number)s needs a name."),
    "team_size": N_("%(name)s: a team needs 1 to %(limit)s players, and this one has %(count)s."),
    "name_too_long": N_("The name “%(name)s” is longer than %(limit)s characters."),
    "not_started": N_("The game has not started yet."),
    "already_started": N_("The game has already started."),
    "game_over": N_("The game is over."),
    "wrong_round": N_("This was meant for round %(round)s, but the game is in round %(current)s."),
    "before_fight": N_("The fight of round %(round)s has not happened yet."),
    "too_late": N_("Too late: the placements of round %(round)s were sealed at the fight."),
    "too_late_offered": N_(
        "Too late: the placements of round %(round)s were sealed at the fight. "
        "This one counts only if a referee accepts it."
    ),
    "other_team": N_("This link belongs to another team."),
    "player_of_other_team": N_("“%(name)s” is not a player of the team %(team)s."),
    "card_not_in_deck": N_("The team %(team)s has no card %(card)s."),
    "illegal_stand": N_("%(player)s (%(card)s) cannot stand in %(street)s: %(reason)s."),
    "pick_before_fight": N_("A Hypnotist picks at the fight, not before it."),
    "not_a_hypnotist": N_("%(player)s does not stand in a fight as a Hypnotist."),
    "pick_not_allowed": N_("%(player)s is not among those who can be hypnotised in %(street)s."),
    "sheet_changed": N_("Somebody else has changed this team’s placement in the meantime. Look at it again."),
    "preview_changed": N_("The preview has changed since you looked. Check it, then publish again."),
    "too_many_reports": N_("The desk has too many reports from your team. Please talk to a referee."),
    "team_taken": N_("Somebody has already taken over the team %(team)s."),
}
