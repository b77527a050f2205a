"""Steps for `board_file`, `layout` and `backdrop`. The version is also the `format` of a board's file."""
