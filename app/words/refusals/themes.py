"""Faults of home-made ranks, special rounds and themes."""

from app.words.catalogue import N_

MESSAGES = {
    "unknown_value": N_("“%(value)s” is not known."),
    "effect_twice": N_("“%(field)s” repeats an effect that this special round has already."),
    "rank_removed": N_("“%(field)s” still uses the rank “%(name)s”, which was removed."),
    "special_removed": N_("“%(field)s” still uses the special round “%(name)s”, which was removed."),
    "in_field": N_("“%(field)s”:"),
    "not_a_theme": N_("This is not the file of a theme."),
    "theme_too_new": N_("This theme is of format %(found)s, from a newer release; this one knows %(known)s."),
    "theme_too_large": N_("A theme’s file may have %(limit)s MB at most."),
    "team_look_twice": N_("“%(field)s” is the same as another team’s."),
    "picture_not_in_file": N_("“%(field)s” names the picture “%(name)s”, which is not in the file."),
    "picture_file_too_large": N_("The picture’s file is larger than %(limit)s MB. Make it smaller."),
    "pictures_too_large": N_("Together the pictures take more than %(limit)s MB. Remove some."),
    "unknown_theme": N_("There is no such theme."),
    "themes_full": N_("The library holds %(limit)s themes at most. Delete one first."),
    "theme_changed": N_("The theme was changed in another window meanwhile. Save again to replace that with this."),
    "trial_with_faults": N_("Mend this first. %(fault)s"),
    "rounds_after_start": N_("The game has started. From now on referees change the number of rounds at their desk."),
    "rank_removed_after_start": N_("The rank %(card)s cannot be removed, because the game has started."),
    "round_has_begun": N_("Round %(round)s has begun, so its special round can no longer change."),
    "values_too_late": N_("No round is left that has not begun, so only words and pictures can change."),
}
