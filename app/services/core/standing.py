"""How a game stands, worked out from its latest publication and from the facts that referees have recorded.

Corrections and changes of people are facts of their own. Whatever moves the game forwards or back calls `reckoned`
and restores no snapshot, so undoing one thing cannot take a later fact with it.
"""

from dataclasses import replace
from typing import TypeVar

from app.models.access import Actor
from app.models.desk import Correction, Fix
from app.models.game import Game
from app.models.setup import Card, Player, Tenure
from app.rules.aftermath import recall_stranded_boulders
from app.rules.scoring import points_for
from app.rules.state import State

OPPOSITES = {Fix.CLOSE: Fix.OPEN, Fix.OPEN: Fix.CLOSE}
Member = TypeVar("Member", Player, Card)


def reckoned(game: Game) -> Game:
    last = game.last
    state = last.result.after if last else State.opening(team.id for team in game.teams)
    bare = game.with_play(replace(game.play, state=state, closed=last.closed if last else frozenset()))
    return with_bans_following_people(with_waiting_corrections(with_facts_in_force(bare)))


def with_facts_in_force(game: Game) -> Game:
    """When the game has stepped back: points count at once, and closings and people from the next fight."""
    fight = game.next_unfought
    latest = {Fix.POINTS: game.round, Fix.CLOSE: fight, Fix.OPEN: fight}
    corrections = tuple(
        replace(each, round=min(each.round, latest.get(each.fix, each.round))) for each in game.play.corrections
    )

    def by_then(member: Member) -> Member:
        since, until = member.tenure.since, member.tenure.until
        if max(since, until or 0) <= fight:
            return member
        return replace(member, tenure=Tenure(min(since, fight), until and min(until, fight)))

    teams = tuple(
        replace(team, players=tuple(map(by_then, team.players)), cards=tuple(map(by_then, team.cards)))
        for team in game.teams
    )
    setup = game.setup if teams == game.teams else replace(game.setup, teams=teams)
    return replace(game, setup=setup, play=replace(game.play, corrections=corrections))


def with_waiting_corrections(game: Game) -> Game:
    """For a state in which its round has just begun."""
    made = game.play.corrections
    due = [number for number, each in enumerate(made, 1) if is_due(game, each)]
    # One that is reverted before any round is published on it never happened.
    cancelled = {pair for number in due if (undone := made[number - 1].reverts) in due for pair in (number, undone)}
    for number in due:
        if number not in cancelled:
            game = _applied(game, number)
    return game


def is_due(game: Game, correction: Correction) -> bool:
    """After an early end no round is left to wait for."""
    return correction.round == game.round or (game.has_ended_early and correction.round > game.round)


def reverted(game: Game) -> set[int]:
    return {each.reverts for each in game.play.corrections if each.reverts}


def undoing(old: Correction, number: int, new: Correction) -> Correction:
    return replace(
        new,
        fix=OPPOSITES.get(old.fix, old.fix),
        street=old.street,
        team=old.owner_before if old.street else old.team,
        owner_before=old.team if old.street else None,
        points=-old.points,
        reverts=number,
    )


def with_bans_following_people(game: Game) -> Game:
    """E1: a benched player who changes team is still benched."""
    benched = set(game.state.benched)
    for old, new in game.play.transfers.items():
        if old in benched:
            benched.add(new)
    return game.with_play(replace(game.play, state=replace(game.state, benched=frozenset(benched))))


def top_ups(game: Game) -> dict[int, Correction]:
    """The extra points of an early end that stand, by their numbers among the corrections."""
    undone = reverted(game)
    listed = enumerate(game.play.corrections, 1)
    return {n: each for n, each in listed if each.fix is Fix.FINAL_POINTS and not each.reverts and n not in undone}


def topped_up(game: Game, by: Actor, now: float, reason: str = "") -> Game:
    """The reckoned game, in which an early end pays what a last round pays more, for the map as corrected."""
    game = reckoned(game)
    wanted = _last_round_extra(game) if game.has_ended_early else {}
    paid = top_ups(game)
    if {each.team: each.points for each in paid.values()} == wanted:
        return game
    blank = Correction(Fix.FINAL_POINTS, game.round, by, now, reason)
    entries = [undoing(each, number, replace(blank, round=each.round)) for number, each in paid.items()]
    entries += (replace(blank, team=team, points=points) for team, points in wanted.items())
    return reckoned(game.with_play(replace(game.play, corrections=(*game.play.corrections, *entries))))


def _last_round_extra(game: Game) -> dict[str, int]:
    if game.last is None:
        return {}
    owners = game.state.owners
    as_last, as_played = (
        points_for(game.last.before, owners, game.board.cut_off(owners), rules)
        for rules in (game.rules, game.full_rules)
    )
    return {team: points - as_played[team] for team, points in as_last.items() if points != as_played[team]}


def _applied(game: Game, number: int) -> Game:
    made, state, closed = list(game.play.corrections), game.state, game.play.closed
    correction = made[number - 1]
    street = correction.street
    if street is None:
        scores = {team: score + correction.points * (team == correction.team) for team, score in state.scores.items()}
        return game.with_play(replace(game.play, state=replace(state, scores=scores)))
    owner = correction.team
    if correction.reverts:
        old = made[correction.reverts - 1]
        # A round that was published anew may have given the street to somebody else, and that stands.
        owner = old.owner_before if state.owners.get(street) == old.team else state.owners.get(street)
    if correction.fix in OPPOSITES:
        closed = closed | {street} if correction.fix is Fix.CLOSE else closed - {street}
    owners = {key: team for key, team in {**state.owners, street: owner}.items() if team and key not in closed}
    after = recall_stranded_boulders(game.town.board.with_closed(closed), replace(state, owners=owners))
    recalled = {card: position for card, position in state.boulders.items() if card not in after.boulders}
    made[number - 1] = replace(correction, team=owner, owner_before=state.owners.get(street), recalled=recalled)
    return game.with_play(replace(game.play, state=after, closed=closed, corrections=tuple(made)))
