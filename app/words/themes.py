"""The words of the theme editor."""

from app.words.catalogue import N_, translations
from app.words.terms import TEAM_NAMES

# By the last part of a field's name.
FIELDS = {
    "title": N_("Title of the game"),
    "story": N_("Story"),
    "picture": N_("Picture"),
    "captain": N_("Word for captain"),
    "squad": N_("Word for squad"),
    "hub": N_("Word for hub"),
    "name": N_("Name"),
    "emblem": N_("Emblem"),
    "ranks": N_("Ranks"),
    "rank": N_("Rank"),
    "attack": N_("Attack"),
    "defence": N_("Defence"),
    "abilities": N_("Abilities"),
    "symbol": N_("Symbol"),
    "deck": N_("Deck"),
    "special": N_("Special round"),
    "text": N_("Story for the players"),
    "effect": N_("Effect"),
    "times": N_("Times"),
    "rounds": N_("Number of rounds"),
}
SYMBOLS = {
    "pawn": N_("pawn"),
    "bomb": N_("bomb"),
    "chevrons": N_("chevrons"),
    "rock": N_("rock"),
    "wolf": N_("wolf"),
    "spiral": N_("spiral"),
    "burrow": N_("burrow"),
    "shield": N_("shield"),
    "sword": N_("sword"),
    "axe": N_("axe"),
    "bow": N_("bow"),
    "helmet": N_("helmet"),
    "crown": N_("crown"),
    "tower": N_("tower"),
    "ship": N_("ship"),
    "anchor": N_("anchor"),
    "flag": N_("flag"),
    "horn": N_("horn"),
    "hat": N_("hat"),
    "key": N_("key"),
    "eye": N_("eye"),
    "flame": N_("flame"),
    "sun": N_("sun"),
    "mountain": N_("mountain"),
    "tree": N_("tree"),
    "leaf": N_("leaf"),
    "acorn": N_("acorn"),
    "mushroom": N_("mushroom"),
    "flower": N_("flower"),
    "paw": N_("paw"),
    "bird": N_("bird"),
    "owl": N_("owl"),
    "fish": N_("fish"),
    "hare": N_("hare"),
    "hedgehog": N_("hedgehog"),
    "snail": N_("snail"),
}


def usual_team_names(language: str) -> dict[str, str]:
    return {colour: translations(language).gettext(name) for colour, name in TEAM_NAMES.items()}
