"""Steps for `setup`, `play`, `sheet` and `publication`. The version is also the `format` of a game's file."""
