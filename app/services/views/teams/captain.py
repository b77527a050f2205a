"""What a team may know: the public view, its own people and sheet, and the fights that it stood in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.models.access import Actor, Role
from app.models.desk import Announcement, Dispute, Fix
from app.models.game import Game
from app.models.question import Question
from app.models.setup import Player
from app.models.sheet import Sheet
from app.rules.fight import Fight, possible_picks
from app.rules.legality import Forbidden
from app.rules.offer import CardOffer, offer
from app.rules.placement import Placement, team_of
from app.rules.resolve import Ignored
from app.services.desk.open_questions import questions_of
from app.services.desk.troop.safety import people_out
from app.services.views.public import PublicView, TeamView, public_view
from app.services.views.teams.fought_sheet import FoughtSheet, fought_sheet, squad_views


@dataclass(frozen=True, slots=True)
class LastRound:
    number: int
    placements: tuple[Placement, ...]
    fights: tuple[Fight, ...]
    ignored: tuple[Ignored, ...]
    # The team's streets that fell with none of its people there: who took each is public, but not with what.
    lost_undefended: Mapping[str, str]
    # Hypnotists whose pick had no effect.
    void_picks: tuple[Placement, ...] = ()


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A penalty or a bonus."""

    points: int
    reason: str
    is_reverted: bool
    # From this round or the one before.
    is_fresh: bool


@dataclass(frozen=True, slots=True)
class CaptainView:
    public: PublicView
    team: TeamView
    players: tuple[Player, ...]
    nicknames: Mapping[str, str]
    deck: tuple[str, ...]
    sheet: Sheet
    # Saved stands that the rules forbid, as after a referee's correction.
    forbidden: Mapping[str, Forbidden]
    offer: Mapping[str, CardOffer]
    connected: tuple[str, ...]
    cut_off: tuple[str, ...]
    benched: tuple[str, ...]
    resting: tuple[str, ...]
    boulders: Mapping[str, str]
    pick_choices: Mapping[str, list[str]]
    last: LastRound | None
    organiser_phone: str
    only_confirmed_count: bool
    announcements: tuple[Announcement, ...]
    # Its own, without the people whom a referee named.
    disputes: tuple[Dispute, ...]
    # During a roll call, whether each of its people is present.
    roll_call: Mapping[Player, bool] | None
    fought: FoughtSheet | None = None
    # Everyone whose number a Hypnotist may read, for a pick that is made with no signal.
    rivals: tuple[str, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    # Its disputes and requests from rounds that are over.
    questions: tuple[Question, ...] = ()
    # Of its squads whose sighting and picks are in, before the publication.
    witnessed_fights: tuple[Fight, ...] = ()


def captain_view(game: Game, team_id: str, now: float) -> CaptainView:
    public = public_view(game, now)
    team, reach, sheet, state = game.team(team_id), game.reach(team_id), game.sheet(team_id), game.state
    players, deck = team.players_in(game.round), team.deck_in(game.round)
    squads = squad_views(game, team_id) if public.is_fought else []
    fought = fought_sheet(game, team_id, squads) if public.is_fought else None
    own_disputes = (each for each in game.play.disputes if each.by == Actor(Role.CAPTAIN, team_id))
    roll = game.play.roll_call
    return CaptainView(
        public=public,
        team=public.teams[team_id],
        players=tuple(players),
        nicknames={player.id: player.name for player in team.players},
        deck=tuple(deck),
        sheet=sheet,
        forbidden=reach.ignored(sheet.placements),
        offer=offer(reach, deck, len(players)),
        connected=tuple(sorted(reach.connected)),
        cut_off=tuple(sorted(reach.owned - reach.connected)),
        benched=tuple(sorted(player for player in state.benched if team_of(player) == team_id)),
        resting=tuple(card for card in deck if f"{team_id}/{card}" in state.resting),
        boulders={card: state.boulders[key] for card in deck if (key := f"{team_id}/{card}") in state.boulders},
        pick_choices={player: list(pick.targets) for player, pick in fought.picks.items()} if fought else {},
        last=_last_round(game, team_id),
        organiser_phone=game.setup.options.organiser_phone,
        only_confirmed_count=game.setup.options.only_confirmed_count,
        announcements=tuple(game.announcements_for(team_id)),
        disputes=tuple(Dispute(each.street, each.by, each.at, each.note, (), each.verdict) for each in own_disputes),
        roll_call={player: player.id in roll.present for player in people_out(game, team_id)} if roll else None,
        fought=fought,
        rivals=tuple(each.id for rival in game.teams if rival is not team for each in rival.players_in(game.round)),
        adjustments=_adjustments(game, team_id),
        questions=questions_of(game, team_id),
        witnessed_fights=tuple(squad.fight for squad in squads if squad.fight),
    )


def _adjustments(game: Game, team_id: str) -> tuple[Adjustment, ...]:
    """Newest first."""
    made = game.play.corrections
    reverted_in = {each.reverts: each.round for each in made if each.reverts}
    return tuple(
        Adjustment(
            each.points, each.reason, number in reverted_in, reverted_in.get(number, each.round) >= game.round - 1
        )
        for number, each in enumerate(made, 1)
        if each.fix is Fix.POINTS and each.team == team_id and not each.reverts
    )[::-1]


def _last_round(game: Game, team_id: str) -> LastRound | None:
    if game.last is None:
        return None
    result = game.last.result
    stood_in = tuple(fight for fight in result.fights if any(squad.team == team_id for squad in fight.squads))
    return LastRound(
        number=result.round,
        placements=tuple(replace(each, hypnotises=None) for each in game.last.placements if each.team == team_id),
        fights=stood_in,
        ignored=tuple(each for each in result.ignored if each.placement.team == team_id),
        lost_undefended={
            fight.street: fight.captor
            for fight in result.fights
            if fight.captor and fight.owner_before == team_id and fight not in stood_in
        },
        void_picks=tuple(
            line
            for line in result.standing
            if line.team == team_id
            and line.hypnotises not in (None, *possible_picks(line, result.standing, game.rules.in_round(result.round)))
        ),
    )
