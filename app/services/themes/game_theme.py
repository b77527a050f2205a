"""A game's own copy of its theme. After the start, values change only for rounds that have not begun."""

from collections.abc import Mapping
from dataclasses import replace

from app.models.game import Game
from app.models.setup import Card, Team
from app.models.theme import TeamLook, Theme, Variant, street_keys
from app.refusals import ConflictError, InvalidError
from app.rules.clock import Phase
from app.rules.house_rules import FormerValues, Rules
from app.rules.ranks import default_deck, rank_of
from app.services.access.permissions import ORGANISERS, only
from app.services.core.games import Call, Decision, change_game, read_game
from app.services.core.write_path import Change
from app.services.organising.rehearsal import as_set_up, fit_to_start
from app.services.organising.steps import with_timetable
from app.services.teams.assembling import check_teams
from app.services.themes.shipped import is_classic
from app.services.themes.theme_file import version_of


def variant_of(game: Game) -> Variant:
    """With the name, the teams' names and the street values that the game has now, wherever they were set."""
    game = as_set_up(game)
    theme, keys = game.setup.theme, street_keys(game.town)
    looks: dict[str, TeamLook] = {
        team.colour: replace(theme.teams.get(team.colour, TeamLook()), name=team.name) for team in game.teams
    }
    taken = {team.name.casefold() for team in game.teams}
    spare = {
        key: replace(look, name="") if look.name.casefold() in taken else look for key, look in theme.teams.items()
    }
    elsewhere = {key: value for key, value in theme.streets.items() if key not in keys.values()}
    streets = {keys[street]: value for street, value in game.town.street_values.items()} | elsewhere
    theme = replace(theme, title=game.setup.name, teams={**spare, **looks}, streets=streets)
    return Variant(theme, fit_to_start(game).rules)


def first_open_round(game: Game, now: float) -> int:
    """The first that has not begun. One that was planned before a publication was taken back has."""
    if game.phase(now) is Phase.WAITING:
        return 1
    planned = (number for number, _ in game.sheets)
    return max(max([game.round, *planned]) + 1, *(old.until for old in game.rules.former), 0)


@only(ORGANISERS)
def set_theme(
    call: Call, variant: Variant, base_version: int | None = None, usual_names: Mapping[str, str] | None = None
) -> Game:
    """`usual_names`, by colour, are for teams that the old theme named and this one does not."""

    def decide(game: Game, now: float) -> Decision:
        if game.setup.rehearsal:
            raise ConflictError("rehearsing")
        since = first_open_round(game, now)
        after = (
            with_variant(game, variant, usual_names) if since == 1 else _under_way(game, variant, since, usual_names)
        )
        current = version_of(variant_of(game))
        if version_of(variant_of(after)) == current:
            return None
        if base_version not in (None, current):
            raise ConflictError("theme_changed", version=current)
        if since > 1 and _values(after) != _values(game):
            return Change(after, "values_changed", {"round": since})
        return Change(after, "theme_changed")

    return change_game(call, decide)


@only(ORGANISERS)
def use_theme(call: Call, variant: Variant, usual_names: Mapping[str, str]) -> Game:
    """One from the library. The classic game has no title to give, so the game keeps its name."""
    if is_classic(variant):
        variant = replace(variant, theme=Theme(read_game(call.backend, call.game_id).setup.name))
    return set_theme(call, variant, None, usual_names)


def with_variant(game: Game, variant: Variant, usual_names: Mapping[str, str] | None = None) -> Game:
    """Before the start. Teams get new decks if the theme's deck is another, or if one of their ranks is gone."""
    rules = replace(_rules_with(game, variant), rounds=variant.rules.rounds, former=())
    breaks = {number: slots for number, slots in game.setup.breaks.items() if number < rules.rounds}
    after = with_timetable(game, game.clock, game.setup.options.time_zone, rules, breaks)
    for team in game.teams:
        if rules.deck != game.rules.deck or any(rank_of(card.id) not in rules.ranks for card in team.cards):
            deck = default_deck(len(team.players_in(1)), rules.deck)
            after = after.with_team(replace(team, cards=tuple(map(Card, deck))))
    return _with_look(after, variant.theme, usual_names or {})


def _under_way(game: Game, variant: Variant, since: int, usual_names: Mapping[str, str] | None) -> Game:
    old, rules = game.rules, _rules_with(game, variant)
    if variant.rules.rounds != fit_to_start(game).rules.rounds:
        raise InvalidError("rounds_after_start")
    if removed := old.ranks.keys() - rules.ranks.keys():
        raise InvalidError("rank_removed_after_start", card=min(removed))
    for number in range(1, min(since, old.rounds + 1)):
        if rules.event_in(number) != old.event_in(number):
            raise InvalidError("round_has_begun", round=number)
    after = _with_look(game.with_rules(rules), variant.theme, usual_names or {})
    if _values(after) == _values(game):
        return after
    if since > old.rounds:
        raise InvalidError("values_too_late")
    if old.former and old.former[-1].until == since:
        return after
    former = FormerValues(since, old.ranks, old.specials, old.street_values)
    return after.with_rules(replace(rules, former=(*old.former, former)))


def _rules_with(game: Game, variant: Variant) -> Rules:
    own = variant.rules
    return replace(game.setup.rules, ranks=own.ranks, specials=own.specials, deck=own.deck, events=own.events)


def _with_look(game: Game, theme: Theme, usual_names: Mapping[str, str]) -> Game:
    before = game.setup.theme

    def named(team: Team) -> Team:
        was, name = (each.teams.get(team.colour, TeamLook()).name for each in (before, theme))
        return replace(team, name=name or (usual_names.get(team.colour, was) if team.name == was else team.name))

    teams = tuple(map(named, game.teams))
    check_teams(teams)
    setup = replace(game.setup, name=theme.title, teams=teams, theme=theme)
    return replace(game, setup=setup, town=theme.on(game.town, before))


def _values(game: Game) -> object:
    """All of a theme that can change a result."""
    rules = game.rules
    ranks = {key: (rank.attack, rank.defence, rank.abilities) for key, rank in rules.ranks.items()}
    effects = {key: special.effects for key, special in rules.specials.items() if special.effects}
    return ranks, effects, [rules.event_in(number + 1) for number in range(rules.rounds)], rules.street_values
