"""Faults of boards and of map data."""

from app.words.catalogue import N_

MESSAGES = {
    "street_id_twice": N_("Two streets have the id “%(name)s”."),
    "hub_street_unknown": N_("The hub lists “%(name)s”, which is not among the streets."),
    "junction_street_unknown": N_("Junction %(number)s lists “%(name)s”, which is not among the streets."),
    "board_too_new": N_(
        "This board has format %(found)s, and this program knows only %(known)s. Update Street Capture."
    ),
    "board_too_large": N_("A board file may have at most %(limit)s MB."),
    "board_too_detailed": N_("The board is too detailed; the most points allowed is %(limit)s."),
    "map_too_large": N_("The file is larger than %(limit)s MB. Export a smaller area."),
    "map_unpacks_too_large": N_("Unpacked, the file is larger than %(limit)s MB. Export a smaller area, or use PBF."),
    "map_format_unknown": N_("This is not map data. Use OSM XML, PBF, Overpass JSON or a GeoJSON feature collection."),
    "map_is_zip": N_("This is a ZIP archive. Unpack it and use the map file inside."),
    "map_is_board": N_("This is already a board, so it needs no import."),
    "map_damaged": N_("The file is damaged or cut short (%(cause)s). Download it again."),
    "map_bad_coordinates": N_(
        "Feature %(number)s has coordinates that are not longitude and latitude in degrees (WGS 84)."
    ),
    "map_without_streets": N_("The file holds no named streets with coordinates."),
    "hub_unknown": N_("No square or street is called “%(name)s”. The nearest names: %(nearest)s."),
    "hub_ambiguous": N_("Several places are called “%(name)s”: %(places)s. Choose one with --at LAT,LON."),
    "hub_not_there": N_("“%(name)s” is not near the position given with --at. It lies at %(places)s."),
    "hub_without_streets": N_("No named street enters “%(name)s” within %(radius)s m of its centre."),
    "too_many_streets": N_("There are more streets than a board may have (%(limit)s). Choose a smaller radius."),
    "radius_out_of_range": N_("The radius must be between %(least)s and %(most)s metres."),
    "street_lengths_out_of_range": N_(
        "The shortest street length must be at least 0, and the longest more than twice that."
    ),
    "bad_position": N_("“%(value)s” is not a latitude and a longitude, such as 49.3086,14.1470."),
    "output_is_input": N_("%(file)s is the map data itself. Write the board to another file."),
    "unknown_board": N_("There is no such board in your library."),
    "board_unfinished": N_("The board “%(name)s” cannot be played yet: no street enters its hub."),
    "board_changed": N_("The board was changed in another window. Here is its current state; try again."),
    "library_full": N_("The library holds the most boards allowed (%(limit)s). Delete one first."),
    "no_step_there": N_("There is nothing more to undo or redo."),
}

# Why an import leaves a street out.
LEFT_OUT = {
    "private": N_("private"),
    "indoors": N_("indoors or in a tunnel"),
    "no_walking": N_("no place to walk"),
    "stub": N_("too short"),
    "unreachable": N_("no way to it from the hub"),
}
