"""Faults of any file or request body."""

from app.words.catalogue import N_

MESSAGES = {
    "in_file": N_("%(file)s:"),
    "in_line": N_("Line %(line)s:"),
    "in_round": N_("Round %(round)s:"),
    "in_board": N_("The board:"),
    "unreadable_file": N_("Cannot read %(file)s: %(cause)s."),
    "unwritable_file": N_("Cannot write %(file)s: %(cause)s."),
    "not_text": N_("This is not a text file."),
    "empty_file": N_("The file is empty."),
    "bad_json": N_("This is not valid JSON: see line %(line)s, column %(column)s."),
    "number_too_long": N_("A number has too many digits."),
    "nested_too_deep": N_("The data is nested more than %(limit)s levels deep."),
    "repeated_key": N_("The key “%(key)s” appears twice in one object."),
    "field_missing": N_("“%(field)s” is missing."),
    "field_unknown": N_("“%(field)s” is not a known key."),
    "field_not_a_choice": N_("“%(field)s” must be one of %(choices)s."),
    "field_too_small": N_("“%(field)s” must be at least %(limit)s."),
    "field_too_big": N_("“%(field)s” must be at most %(limit)s."),
    "field_too_few": N_("“%(field)s” has too few items; the minimum is %(limit)s."),
    "field_too_many": N_("“%(field)s” has too many items; the maximum is %(limit)s."),
    "field_empty": N_("“%(field)s” must not be empty."),
    "field_too_long": N_("“%(field)s” is too long; the most characters allowed is %(limit)s."),
    "field_not_text": N_("“%(field)s” must be text."),
    "field_not_number": N_("“%(field)s” must be a valid number."),
    "field_not_boolean": N_("“%(field)s” must be true or false."),
    "field_not_list": N_("“%(field)s” must be a list."),
    "field_not_object": N_("“%(field)s” must be an object."),
    "field_malformed": N_("“%(field)s” cannot be “%(value)s”."),
}
