"""What is asked about a roster that could be read in more ways than one."""

from app.words.catalogue import N_

MESSAGES = {
    "roster_many_sheets": N_("The workbook has more than %(limit)s worksheets. Keep only those with players."),
    "roster_odd_sheet": N_("The other worksheets each hold a team, but “%(name)s” does not look like a list of names."),
    "roster_maybe_teams": N_("Does the column “%(name)s” hold the teams? No column is headed “team”."),
    "roster_maybe_players": N_(
        "Do those under “%(name)s” play too? They would be left out. If they do, head it “player 1”."
    ),
    "roster_no_commas": N_("Is “%(name)s” one child? Put commas between the children’s names."),
    "roster_maybe_team": N_("Is “%(name)s” a team, with its players below? A colon after a team’s name would say so."),
    "roster_rows_or_columns": N_("Is each row a team, or each column? The heading “team” over their names would say."),
    "roster_team_again": N_("“%(name)s” is listed again with some of the same players. Leave one of its rows out."),
    "roster_not_a_name": N_("“%(name)s” stands where a name should. Correct it, or leave the row out."),
    "roster_choose_names": N_("Choose the column that holds the names."),
    "roster_two_team_columns": N_("Only one column can say which team a player is in."),
    "roster_mixed_roles": N_("If one column is a whole team, each of the others must be one too, or be left out."),
}
