"""Steps for `sitting` and `options`. A table's deck is kept as its file, which has a format of its own."""
