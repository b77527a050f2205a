"""How the open round would end if it were published now."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from zlib import crc32

from app.models.access import SYSTEM
from app.models.game import Game
from app.models.play import Publication
from app.models.sheet import Status
from app.rules.abilities import HYPNOTISES
from app.rules.fight import possible_picks
from app.rules.house_rules import CLASSIC, Rules
from app.rules.placement import Placement
from app.rules.resolve import Result, resolve
from app.services.core.standing import topped_up
from app.services.round.witness.accounts import accounts_of
from app.store.recent import Recent

_OUTCOMES: Recent[tuple[object, Result]] = Recent(1000)


def all_placements(game: Game) -> list[Placement]:
    return [placement for team in game.teams for placement in game.sheet(team.id).placements]


def counted_placements(game: Game) -> list[Placement]:
    if not game.setup.options.only_confirmed_count:
        return all_placements(game)
    return [each for each in all_placements(game) if each.player in game.sheet(each.team).confirmed]


def outcome_of(game: Game, placements: Iterable[Placement]) -> Result:
    """The desk, every phone and the publication ask for the same one, so it is kept."""
    lines = tuple(placements)
    key, given = f"{game.id} {hash(lines)}", (game.board, game.full_rules, game.state, lines)
    known = _OUTCOMES.get(key)
    if known is None or known[0] != given:
        _OUTCOMES.put(key, known := (given, resolve(*given)))
    return known[1]


def after_publishing(game: Game, now: float, result: Result | None = None) -> Game:
    """The one way from a fought round to the next, so that a preview cannot differ from its publication."""
    placements = tuple(counted_placements(game))
    result = result or outcome_of(game, placements)
    record = Publication(game.state, game.play.closed, placements, result, game.clock.fight_at, now)
    play = replace(game.play, clock=game.clock.published(now, postpone=False), retake=None)
    return topped_up(replace(game, play=play, last=record), SYSTEM, now)


def as_published(game: Game, result: Result) -> Result:
    """The counted placements' result, with the corrections that wait for it and an early end's extra points."""
    after = after_publishing(game, game.clock.fight_at, result)
    points = {team: score - game.state.scores[team] for team, score in after.state.scores.items()}
    return replace(result, after=after.state, points=points, cut_off=after.board.cut_off(after.state.owners))


def preview_version(game: Game) -> int:
    """Changes with anything that a referee should look at again, but not with a mere "as planned"."""
    state = game.state
    pending = [
        (team.id, index)
        for team in game.teams
        for index, amendment in enumerate(game.sheet(team.id).amendments)
        if amendment.status is Status.PENDING
    ]
    counted_in: dict[str, set[str]] = {}
    for line in counted_placements(game):
        counted_in.setdefault(line.street, set()).add(line.player)
    facts = (
        (game.round, game.clock.fight_at, game.rules, sorted(game.play.closed)),
        (sorted(state.owners.items()), sorted(state.scores.items()), sorted(state.benched)),
        [each for each in game.play.corrections if each.round > game.round],
        sorted(account.key for account in accounts_of(game) if account.seen != counted_in.get(account.street, set())),
        (counted_placements(game), pending, [each for each in game.play.disputes if not each.verdict]),
    )
    # Six bytes stay exact in JavaScript's numbers.
    return int.from_bytes(hashlib.blake2b(repr(facts).encode(), digest_size=6).digest())


def street_version(game: Game, street: str) -> int:
    """Changes with whatever a referee weighs in one street: who is counted there, its witnesses and its rulings."""
    lines = [line.player for line in counted_placements(game) if line.street == street]
    accounts = sorted(account.key for account in accounts_of(game) if account.street == street)
    rulings = sum((each.round, each.street) == (game.round, street) for each in game.play.street_rulings)
    return crc32(repr((game.clock.fight_at, lines, accounts, rulings)).encode())


def pick_choices(game: Game) -> dict[Placement, list[str]]:
    """H1: for each Hypnotist who stands in a fight, the people to pick from."""
    return choices_in(outcome_of(game, all_placements(game)), game.rules)


def choices_in(outcome: Result, rules: Rules = CLASSIC) -> dict[Placement, list[str]]:
    standing, rules = outcome.standing, rules.in_round(outcome.round)
    return {each: possible_picks(each, standing, rules) for each in standing if rules.has(each.card, HYPNOTISES)}
