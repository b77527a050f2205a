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
    "map_packed_too_tightly": N_(
        "Unpacked, the file is over %(limit)s times as large, which no map data is. Export the area again."
    ),
    "map_format_unknown": N_("This is not map data. Use OSM XML, PBF, Overpass JSON or a GeoJSON feature collection."),
    "map_is_zip": N_("This is a ZIP archive. Unpack it and use the map file inside."),
    "map_is_board": N_("This is already a board, so it needs no import."),
    "map_damaged": N_("The file is damaged or cut short (%(cause)s). Download it again."),
    "map_bad_coordinates": N_(
        "Feature %(number)s has coordinates that are not longitude and latitude in degrees (WGS 84)."
    ),
    "map_area_refused": N_(
        "This file holds only OpenStreetMap’s message that the area has too many nodes. "
        "Export a smaller area, or use the link Overpass API below the Export button."
    ),
    "map_is_error_page": N_("This file holds only a busy map server’s message, and no map. Download it again later."),
    "link_shortened": N_(
        "This link is shortened, so the place is not in it. Open it in a browser, "
        "and copy the long address from the address bar. Or copy the place’s coordinates."
    ),
    "link_without_place": N_(
        "This link has no position in it. Open it, move the map a little, and copy the address again. "
        "Or copy the place’s coordinates."
    ),
    "place_not_understood": N_(
        "Paste a link from Mapy.com, OpenStreetMap or Google Maps, or coordinates such as 49.3086, 14.1470. "
        "A town cannot be looked up by its name."
    ),
    "place_without_streets": N_("The map has no named streets there. Zoom in on the square, and copy the link again."),
    "overpass_in_use": N_("Another town is being fetched just now. Try again in a moment."),
    "overpass_rate_limited": N_("The map server has had too many requests. Wait %(seconds)s s, and try again."),
    "overpass_busy": N_("The map server is overloaded just now. Try again in a few minutes."),
    "overpass_refused": N_("The map server does not accept requests from this program."),
    "overpass_timed_out": N_("The map server ran out of time and sent only part of the town. Try again later."),
    "overpass_too_much": N_("This place has more map data than can be fetched at once."),
    "overpass_silent": N_("The map server did not answer in time. Try again later."),
    "overpass_unreachable": N_("The map server cannot be reached. Is the computer that runs the game on the internet?"),
    "overpass_untrusted": N_(
        "The map server’s certificate could not be checked. See that the computer’s date is right, "
        "and that the Wi-Fi does not want you to sign in."
    ),
    "overpass_broke_off": N_("The download broke off. Try again."),
    "overpass_not_map": N_("Something else came in place of a map. The Wi-Fi may want you to sign in."),
    "overpass_failed": N_("The map server answered with the error %(status)s."),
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
    "output_is_input": N_("%(file)s is the file being read. Write to another file."),
    "unknown_board": N_("There is no such board in your library."),
    "board_unfinished": N_("The board “%(name)s” cannot be played yet: no street enters its hub."),
    "board_changed": N_("The board was changed in another window. Here is its current state; try again."),
    "library_full": N_("The library holds the most boards allowed (%(limit)s). Delete one first."),
    "no_step_there": N_("There is nothing more to undo or redo."),
    "hub_shared": N_("Several places are called “%(name)s”. Choose one from the list, or tap it on the map."),
    "hub_not_chosen": N_("Choose the hub: a square from the list, a name, or a place on the map."),
    "picture_format_unknown": N_("Save this picture as JPEG or PNG first, or take a screenshot of it."),
    "picture_damaged": N_("The picture is damaged or cut short. Save it again as JPEG or PNG."),
    "picture_too_large": N_("The picture has more than %(limit)s million pixels. Make it smaller."),
    "picture_too_small": N_("The picture is too small to draw over; each side needs %(limit)s pixels."),
    "workshop_busy": N_("The server is busy with other boards. Try again in a minute."),
    "workshop_gave_up": N_("This was too much for the computer, and was stopped. Try a smaller file or area."),
    "same_street_twice": N_("That is the same street. Choose another."),
    "street_needs_points": N_("A street needs at least two points, some way apart."),
    "square_needs_points": N_("An outline needs at least three corners that are not in a line."),
    "square_not_split": N_("A square cannot be split. Delete it, and draw two."),
    "split_at_end": N_("That is the very end of the street. Split it further in."),
    "merge_apart": N_("“%(name)s” and “%(other)s” do not meet. Add a junction between them first."),
    "scale_is_fixed": N_("Only a board drawn over a picture can be scaled, and only by a street."),
    "edit_too_large": N_("That would make the board larger, or smaller, than a board may be."),
}
