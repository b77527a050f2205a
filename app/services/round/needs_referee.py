"""What in a fought round needs a person, and what each change after the fight does to the results."""

from dataclasses import dataclass, replace

from app.models.desk import Dispute
from app.models.game import Game
from app.models.sheet import Amendment, Move, Status, moves_between, with_moves
from app.rules.abilities import HYPNOTISES
from app.rules.comparison import Difference, differences
from app.rules.placement import Placement
from app.rules.resolve import Result
from app.services.access.permissions import OFFICIALS
from app.services.round.preview import all_placements, as_published, choices_in, counted_placements, outcome_of
from app.services.round.witness.conflicts import Conflict, Version, conflicts_of, version_of


@dataclass(frozen=True, slots=True)
class Flag:
    """An amendment, numbered within its team, with the results before and after it."""

    team: str
    number: int
    amendment: Amendment
    moves: tuple[Move, ...]
    differences: tuple[Difference, ...]
    # Of a sighting that waits: the street as it has it.
    version: Version | None = None

    @property
    def alters_result(self) -> bool:
        return bool(self.differences or (self.version and self.version.alters_result))


@dataclass(frozen=True, slots=True)
class Attention:
    preview: Result
    pick_choices: dict[Placement, list[str]]
    unplaced: tuple[str, ...]
    # By team and street.
    unconfirmed: dict[str, dict[str, list[Placement]]]
    missing_picks: tuple[Placement, ...]
    requests: tuple[Flag, ...]
    changes: tuple[Flag, ...]
    disputes: tuple[Dispute, ...]
    # Where only confirmed squads count: what leaving the others out does.
    lost_by_silence: tuple[Difference, ...]
    confirmations: tuple[Flag, ...] = ()
    lapsed_picks: tuple[Placement, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    # Those of the missing picks that could alter a result.
    decisive_picks: tuple[Placement, ...] = ()

    @property
    def open_questions(self) -> int:
        """What a referee should not publish over without meaning to."""
        listed = (self.unplaced, self.missing_picks, self.requests, self.disputes)
        return sum(map(len, listed)) + bool(self.lost_by_silence) + sum(each.alters_result for each in self.conflicts)

    @property
    def needs_referee(self) -> bool:
        """Only for what alters a result, or may: nobody knows what a dispute or a team with no placement would do.

        A team has seen cards by now, so its own change of a result is never published unseen.
        """
        by_teams = (flag for flag in self.changes if flag.amendment.by.role not in OFFICIALS)
        is_unseen = any(flag.differences and flag.amendment.status is Status.APPLIED for flag in by_teams)
        is_unknown = bool(self.unplaced or self.disputes or self.decisive_picks or self.lost_by_silence)
        is_contested = any(each.alters_result for each in self.conflicts)
        return is_unseen or is_unknown or is_contested or any(flag.alters_result for flag in self.requests)


def attention(game: Game) -> Attention:
    everyone = outcome_of(game, all_placements(game))
    is_strict = game.setup.options.only_confirmed_count
    preview = outcome_of(game, counted_placements(game)) if is_strict else everyone
    choices = choices_in(everyone, game.rules)
    unconfirmed: dict[str, dict[str, list[Placement]]] = {}
    for line in all_placements(game):
        if line.player not in game.sheet(line.team).confirmed:
            unconfirmed.setdefault(line.team, {}).setdefault(line.street, []).append(line)
    flags = [
        Flag(team.id, number, amendment, amendment.moves, ())
        for team in game.teams
        for number, amendment in enumerate(game.sheet(team.id).amendments, 1)
    ]
    in_effect = _in_effect(game, [flag for flag in flags if flag.amendment.counts and flag.moves], everyone)
    others = [flag for flag in flags if flag.amendment.status is Status.REFUSED or _moves_nobody(flag.amendment)]
    # A ruling on a street is listed and undone as one thing, so its entries are not listed beside it.
    of_rulings = {entry for each in game.play.street_rulings if each.round == game.round for entry in each.entries}
    listed = [
        each
        for each in (*in_effect, *others)
        if not each.amendment.about and (each.team, each.number) not in of_rulings
    ]
    listed.sort(key=lambda flag: (-flag.amendment.at, -flag.number))
    missing = [
        line
        for line, targets in choices.items()
        if targets and line.hypnotises not in targets and line.player not in game.sheet(line.team).lapsed
    ]
    return Attention(
        preview=as_published(game, preview),
        pick_choices=choices,
        unplaced=tuple(team.id for team in game.teams if not game.sheet(team.id).is_saved),
        unconfirmed=unconfirmed,
        missing_picks=tuple(missing),
        decisive_picks=tuple(line for line in missing if _could_matter(game, line, choices[line], preview)),
        conflicts=conflicts_of(game, preview),
        lapsed_picks=tuple(
            line for line in choices if line.player in game.sheet(line.team).lapsed and not line.hypnotises
        ),
        requests=tuple(_if_accepted(game, flag, preview) for flag in flags if flag.amendment.status is Status.PENDING),
        changes=tuple(flag for flag in listed if not _only_confirms(flag.amendment)),
        confirmations=tuple(flag for flag in listed if _only_confirms(flag.amendment)),
        disputes=tuple(each for each in game.play.disputes if each.verdict is None),
        lost_by_silence=differences(everyone.after, preview.after),
    )


def _could_matter(game: Game, hypnotist: Placement, targets: list[str], preview: Result) -> bool:
    counted = counted_placements(game)
    # Two picks may do together what neither does alone.
    if sum(line.street == hypnotist.street and game.rules_now.has(line.card, HYPNOTISES) for line in counted) > 1:
        return True
    rounds = (
        [replace(line, hypnotises=target) if line == hypnotist else line for line in counted] for target in targets
    )
    return any(differences(preview.after, outcome_of(game, lines).after) for lines in rounds)


def _moves_nobody(amendment: Amendment) -> bool:
    return amendment.counts and not amendment.moves


def _only_confirms(amendment: Amendment) -> bool:
    return _moves_nobody(amendment) and not amendment.is_first


def _in_effect(game: Game, flags: list[Flag], outcome: Result) -> list[Flag]:
    """Undoes the changes from the newest back, so that whatever differs from the sealed round is pinned on one."""
    judged = []
    placements = tuple(all_placements(game))
    for flag in sorted(flags, key=lambda flag: (flag.amendment.effective_at, flag.amendment.version), reverse=True):
        placements = with_moves(placements, flag.moves, undo=True)
        before = outcome_of(game, placements)
        judged.append(replace(flag, differences=differences(before.after, outcome.after)))
        outcome = before
    return judged


def _if_accepted(game: Game, flag: Flag, preview: Result) -> Flag:
    sheet = game.sheet(flag.team)
    wanted = with_moves(sheet.placements, flag.moves)
    accepted = replace(sheet, placements=wanted, confirmed=sheet.confirmed | flag.amendment.confirms)
    outcome = outcome_of(game, counted_placements(game.with_sheet(flag.team, accepted)))
    moves = moves_between(sheet.placements, wanted)
    street = flag.amendment.street
    version = version_of(game, street, flag.amendment.seen, preview) if street else None
    return replace(flag, moves=moves, differences=differences(preview.after, outcome.after), version=version)
