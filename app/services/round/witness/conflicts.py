"""Where a witness's account differs from what would be counted, and what believing it would do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from app.models.game import Game
from app.models.sighting import StreetRuling
from app.rules.comparison import Difference, differences
from app.rules.fight import Fight
from app.rules.placement import Placement, team_of
from app.rules.resolve import Result
from app.services.round.preview import counted_placements, outcome_of
from app.services.round.witness.accounts import Account, accounts_of, last_lines


@dataclass(frozen=True, slots=True)
class Version:
    """The street as some witnesses have it, with the fight that would follow. None is an empty street."""

    stood: frozenset[str]
    witnesses: tuple[Account, ...]
    fight: Fight | None
    differences: tuple[Difference, ...] = ()
    # Seen there, but with no card on record. Whether any of their team's spare cards would matter.
    cardless: tuple[str, ...] = ()
    cards_would_matter: bool = False

    @property
    def alters_result(self) -> bool:
        return bool(self.differences) or self.cards_would_matter


@dataclass(frozen=True, slots=True)
class Conflict:
    street: str
    counted: Version
    others: tuple[Version, ...]

    @property
    def players(self) -> list[str]:
        """Those in doubt."""
        return sorted({player for other in self.others for player in other.stood ^ self.counted.stood})

    @property
    def alters_result(self) -> bool:
        return any(other.alters_result for other in self.others)


def conflicts_of(game: Game, preview: Result) -> tuple[Conflict, ...]:
    """One for a street, those that alter a result first. `preview` is the outcome of the counted placements."""
    counted, by_street = counted_placements(game), dict[str, list[Account]]()
    for account in accounts_of(game):
        by_street.setdefault(account.street, []).append(account)
    found = []
    for street, accounts in sorted(by_street.items()):
        here = frozenset(line.player for line in counted if line.street == street)
        told: dict[frozenset[str], list[Account]] = {}
        for account in accounts:
            if doubted := unsettled_doubts(game, account, counted):
                told.setdefault(here ^ doubted, []).append(account)
        if told:
            agreeing = tuple(account for account in accounts if account.seen == here)
            others = (version_of(game, street, stood, preview, witnesses) for stood, witnesses in told.items())
            found.append(Conflict(street, Version(here, agreeing, preview.fight_in(street)), tuple(others)))
    return tuple(sorted(found, key=lambda conflict: not conflict.alters_result))


def unsettled_doubts(game: Game, account: Account, counted: Iterable[Placement]) -> frozenset[str]:
    """The players whom the account has otherwise than they are counted, unless a referee has ruled on that."""
    where = {line.player: line.street for line in counted}
    doubted = account.seen ^ {player for player, street in where.items() if street == account.street}
    rulings = [each for each in game.play.street_rulings if each.round == game.round] if doubted else []
    heard = [ruling for ruling in rulings if account.key in ruling.heard]

    def settles(ruling: StreetRuling, player: str) -> bool:
        is_there = where.get(player) == ruling.street
        if ruling.street == account.street:
            return is_there == (player in ruling.stood)
        # Whoever stood in that street stood in no other.
        return is_there and player in ruling.stood

    return frozenset(player for player in doubted if not any(settles(ruling, player) for ruling in heard))


def version_of(
    game: Game, street: str, stood: frozenset[str], preview: Result, witnesses: Iterable[Account] = ()
) -> Version:
    lines = lines_if(game, street, stood)
    elsewhere = [line for line in counted_placements(game) if line.street != street and line.player not in stood]
    outcome = outcome_of(game, [*elsewhere, *lines])
    cardless = tuple(sorted(stood - {line.player for line in lines}))
    would_matter = any(
        differences(preview.after, outcome_of(game, [*elsewhere, *lines, *guess]).after)
        for guess in _guesses(game, street, cardless, [*elsewhere, *lines])
    )
    changes = differences(preview.after, outcome.after)
    return Version(stood, tuple(witnesses), outcome.fight_in(street), changes, cardless, would_matter)


def lines_if(game: Game, street: str, stood: Iterable[str]) -> list[Placement]:
    """These people in the street, each with the card last recorded for them. Those who have none are left out."""
    lines = []
    for team in game.teams:
        sheet = game.sheet(team.id)
        known, holders = last_lines(sheet), {line.card: line.player for line in sheet.placements}
        for line in (known[player] for player in sorted(stood) if player in known):
            if holders.setdefault(line.card, line.player) == line.player:
                lines.append(line if line.street == street else replace(line, street=street, hypnotises=None))
    return lines


def _guesses(game: Game, street: str, cardless: Iterable[str], lines: list[Placement]) -> Iterator[list[Placement]]:
    """For each team, its people with no card take its spare cards, beginning with each rank in turn."""
    for team in game.teams:
        people = [player for player in cardless if team_of(player) == team.id]
        used = {line.card for line in lines if line.team == team.id}
        spare = [card for card in team.deck_in(game.round) if card not in used] if people else []
        for first in {card.partition("-")[0]: index for index, card in enumerate(spare)}.values():
            cards = spare[first:] + spare[:first]
            yield [Placement(player, card, street) for player, card in zip(people, cards, strict=False)]
