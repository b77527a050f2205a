"""What the editor's templates are given."""

from dataclasses import replace

from app.maps.board_file import MAX_VALUE, BoardFile
from app.models.game import Game
from app.models.setup import Team
from app.models.theme import Variant, street_keys
from app.rules.abilities import ABILITIES
from app.rules.effects import EFFECTS
from app.rules.house_rules import SWITCHES
from app.rules.ranks import default_deck
from app.services.core.input_shapes import MAX_DECK, MAX_ROUNDS
from app.services.core.rule_shapes import MAX_RANKS, MAX_SPECIALS, MAX_STRENGTH, MAX_TIMES
from app.services.teams.assembling import COLOURS, SYMBOLS, USUAL_PLAYERS, USUAL_TEAMS
from app.services.teams.decks import rank_counts
from app.services.themes.pictures import MAX_UPLOAD_MEGABYTES, MEGABYTE
from app.web.theme_form.draft import Draft
from app.words import themes as words
from app.words.cards import card_faces
from app.words.collation import alphabetical
from app.words.names import Names
from app.words.own_words import CLASSIC_WORDS
from app.words.terms import TEAM_NAMES

LIMITS = {
    "ranks": MAX_RANKS,
    "specials": MAX_SPECIALS,
    "deck": MAX_DECK,
    "rounds": MAX_ROUNDS,
    "strength": MAX_STRENGTH,
    "times": MAX_TIMES,
    "value": MAX_VALUE,
    "megabytes": MAX_UPLOAD_MEGABYTES,
    "bytes": MAX_UPLOAD_MEGABYTES * MEGABYTE,
}
SIZES_SHOWN = (4, 6, 8, 10)


def with_house_rules(variant: Variant, game: Game | None) -> Variant:
    """A game's switches and points are no part of its theme, but its cards and bots follow them."""
    kept = (*SWITCHES, "points_per_street", "last_round_points_per_street")
    return (
        replace(variant, rules=replace(variant.rules, **{key: getattr(game.rules, key) for key in kept}))
        if game
        else variant
    )


def form_context(
    draft: Draft, variant: Variant, language: str, path: str, town: BoardFile, game: Game | None
) -> dict[str, object]:
    theme, rules = variant.theme, with_house_rules(variant, game).rules
    usual = Names(language)
    teams = (
        game.teams
        if game
        else [Team(c, usual.gettext(TEAM_NAMES[c]), c, s, (), ()) for c, s in zip(COLOURS, SYMBOLS, strict=True)]
    )
    sizes = sorted({len(team.players_in(1)) for team in teams} if game else SIZES_SHOWN)
    first = theme.teams.get(teams[0].colour)
    return {
        "draft": draft,
        "rules": rules,
        # The form speaks in the classic words, and only what it previews in the theme's.
        "names": usual,
        "themed": Names(language, rules=rules, theme=theme, pictures_at=f"{path}/pictures/"),
        "faces": card_faces(rules),
        "teams": teams,
        "colours": COLOURS,
        "card_team": replace(teams[0], name=(first and first.name) or teams[0].name),
        "decks": {size: rank_counts(default_deck(size, rules.deck)) for size in sizes if rules.deck},
        "street_keys": street_keys(town),
        "street_choices": sorted(street_keys(town).values(), key=alphabetical),
        "used_ranks": {
            *draft.all("deck"),
            *(
                draft.get(f"special.{key}.{row}.rank")
                for key in draft.kept("special")
                for row in draft.ids(f"special.{key}.effects")
            ),
        },
        "board_values": {} if game else town.street_values,
        "trial_size": (len(teams), max(sizes)) if game else (USUAL_TEAMS, USUAL_PLAYERS),
        "abilities": ABILITIES,
        "effects": EFFECTS,
        "symbol_names": words.SYMBOLS,
        "labels": words.FIELDS,
        "classic_words": CLASSIC_WORDS,
        "limits": LIMITS,
    }
