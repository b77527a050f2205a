"""The rules of the territory duel. Pure: no time, no files, and chance only from a seed."""
