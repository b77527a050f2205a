"""Refusals of reports, and at the referees' desk."""

from app.words.catalogue import N_

MESSAGES = {
    "no_such_entry": N_("There is no such entry. The page may be out of date."),
    "too_many_entries": N_("A game can have at most %(limit)s of these."),
    "reason_missing": N_("Give a reason. It goes into the log."),
    "message_missing": N_("Write the announcement first."),
    "nickname_missing": N_("Give the player a nickname."),
    "card_missing": N_("%(player)s needs a card to stand in a street."),
    "nothing_requested": N_("This is the same as what is recorded. Change a street or a card first."),
    "already_accepted": N_(
        "%(actor)s was quicker and accepted it. You can undo that under the changes after the fight."
    ),
    "already_refused": N_(
        "%(actor)s was quicker and refused it. You can still accept it under the changes after the fight."
    ),
    "already_answered": N_("%(actor)s was quicker and answered it."),
    "changed_again_since": N_("The line of %(player)s has been changed again since. Undo that later change first."),
    "time_is_tight": N_("Time has run short, so publishing now would postpone the next fight. Look again, and choose."),
    "too_late_to_bring_back": N_("Too little time is left to move the fight back."),
    "pick_made": N_("A pick has been recorded in the meantime: %(player)s."),
    "not_in_street": N_("%(player)s is not recorded in %(street)s."),
    "nobody_in_question": N_("Tick the people in question first."),
    "dispute_settled": N_("%(actor)s has just ruled on this street. Look again; send yours once more to go ahead."),
    "not_latest_publication": N_("Only the latest publication can be taken back, and round %(round)s is not it."),
    "fought_on_since": N_(
        "Teams have already fought on the map of round %(round)s, so it cannot be taken back. "
        "Correct an owner or the points instead, or void that fight first."
    ),
    "round_not_published": N_("Round %(round)s has not been published."),
    "no_points": N_("Enter a number of points other than 0."),
    "street_is_closed": N_("%(street)s is closed. Open it first."),
    "last_way_in": N_("%(street)s is the last open street that enters the hub."),
    "owner_changed_since": N_("%(street)s has changed hands since. Set its owner anew instead."),
    "corrected_meanwhile": N_(
        "%(actor)s has just corrected the same thing (“%(reason)s”). Send yours once more to go ahead."
    ),
    "game_paused": N_("The game is paused. Resuming it sets the next fight."),
    "already_fought": N_("That fight has already happened. To play it again, void the round."),
    "too_few_rounds": N_(
        "The game is in round %(round)s, so it cannot be shorter than that. You can end it now instead."
    ),
    "event_after_end": N_("%(event)s would fall in round %(round)s, after the end. Move it or leave it out."),
    "event_in_past": N_("%(event)s cannot be in round %(round)s, which has already been fought."),
    "two_events": N_("Two special rounds cannot both be round %(round)s."),
    "length_changed": N_(
        "Somebody has just changed the timetable (rounds: %(rounds)s). Send yours once more to replace it."
    ),
    "player_is_here": N_("The team %(team)s already has a player called %(name)s."),
    "player_has_left": N_("%(player)s is no longer in that team."),
    "team_full": N_("The team %(team)s is full; the most players allowed is %(limit)s."),
    "deck_full": N_("The deck of the team %(team)s is full; the most cards allowed is %(limit)s."),
    "too_many_players_ever": N_(
        "The team %(team)s can take no new player. "
        "Counting those who have left, the most allowed in a game is %(limit)s."
    ),
    "too_many_cards_ever": N_(
        "The team %(team)s can take no new card. Counting retired ones, the most allowed in a game is %(limit)s."
    ),
    "no_roll_call": N_("No roll call is under way."),
}
