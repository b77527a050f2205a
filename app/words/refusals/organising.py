"""Refusals in the set-up, in a rehearsal and in a roster."""

from app.words.catalogue import N_

MESSAGES = {
    "team_count": N_("A game has %(fewest)s to %(most)s teams, not %(count)s."),
    "colour_twice": N_("%(first)s and %(second)s have the same colour."),
    "symbol_twice": N_("%(first)s and %(second)s have the same symbol."),
    "deck_too_small": N_("%(name)s: every player needs a card. Players: %(players)s, cards: %(cards)s."),
    "deck_too_large": N_("%(name)s: a deck holds at most %(limit)s cards, and this one has %(cards)s."),
    "break_after_end": N_("There can be no break after round %(round)s, since the game ends with round %(last)s."),
    "setup_changed": N_("This step has been changed in another window. Reload the page to see how it stands."),
    "rehearsing": N_("A rehearsal is under way. Reset it first."),
    "too_late_to_reset": N_("The real game is under way, so it cannot be reset."),
    "setting_out_of_range": N_("“%(label)s” must be a number from %(least)s to %(most)s."),
    "setting_not_a_choice": N_("Pick one of the choices for “%(label)s”."),
    "start_malformed": N_("The start needs a date and a time."),
    "phone_malformed": N_("A phone number has only digits, spaces and + ( ) . / -, at most 30 in all."),
    "board_file_missing": N_("Choose a board file, or pick one of the other boards."),
    "table_in_team": N_("%(name)s: this looks like a spreadsheet. Paste it under “From a spreadsheet or a list”."),
    "deletion_unconfirmed": N_("Tick the box to confirm that the game is to be deleted."),
    "in_row": N_("Row %(row)s:"),
    "in_sheet": N_("Worksheet “%(name)s”:"),
    "roster_empty": N_("The roster has no names in it."),
    "roster_too_large": N_("This is far too large for a roster. Keep only the teams and their players."),
    "roster_format": N_("This cannot be read as a roster. Save it as XLSX or CSV, or paste its cells."),
    "roster_file_and_text": N_("There is both a file and pasted text. Remove one of them."),
    "roster_open_quote": N_("A quotation mark is opened and never closed."),
    "roster_no_team": N_("“%(name)s” has no team. Fill it in, or delete the name."),
    "roster_no_player": N_("“%(name)s” stands as a team, but with no player. Fill one in, or delete it."),
    "roster_team_spelling": N_("Is “%(name)s” the same team as “%(other)s”? Spell them alike, or rename one."),
    "roster_two_columns": N_("Both “%(first)s” and “%(second)s” could be the column to read. Rename one."),
    "roster_no_player_column": N_("There is a column of teams, but none is headed “player”."),
    "roster_not_a_team": N_(
        "The column “%(name)s” does not look like a team’s players. "
        "Delete it or, if each row is one player, head the columns “team” and “player”."
    ),
    "roster_two_sheets": N_("The worksheets “%(first)s” and “%(second)s” both look like a roster. Keep only one."),
    "roster_damaged_name": N_("“%(name)s” is a formula’s error or a garbled name. Type it again."),
    "roster_needs_dealing": N_("These names have no teams. Add a column headed “team”, or deal them with --teams N."),
    "too_few_to_deal": N_("There are fewer names (%(count)s) than teams (%(teams)s)."),
}
