"""Views as the pages' scripts need them."""

import zlib
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from app.maps.board_file import BoardFile
from app.models.game import VERSIONS_PER_RUN
from app.models.sheet import Sheet
from app.rules.abilities import HYPNOTISES, TUNNELS
from app.rules.legality import Forbidden
from app.rules.offer import Caution, Worth
from app.rules.ranks import rank_of
from app.services.views.desk.referee import DeskView
from app.services.views.public import PublicView
from app.services.views.teams.captain import CaptainView
from app.words.names import Names

_REASONS = list(Forbidden)
_CAUTIONS = list(Caution)


def map_payload(view: PublicView) -> dict[str, Any]:
    return {
        "owners": view.owners,
        "cut_off": view.cut_off,
        "closed": view.closed,
        "teams": {
            team.id: {"colour": team.colour, "symbol": team.symbol, "name": team.name} for team in view.teams.values()
        },
        "fresh": [] if view.is_fought else [capture.street for capture in view.captures],
    }


def stands_payload(view: DeskView) -> list[dict[str, Any]]:
    """For the desk's map. It is empty until the fight."""
    if not (view.witnessing and view.attention):
        return []
    doubted = {conflict.street for conflict in view.attention.conflicts}
    squads: dict[str, list[dict[str, Any]]] = {}
    for squad in view.witnessing.squads.values():
        numbers = [int(line.player.partition("/")[2]) for line in squad.lines]
        squads.setdefault(squad.street, []).append({"team": squad.team, "numbers": numbers})
    return [{"street": street, "squads": here, "is_doubted": street in doubted} for street, here in squads.items()]


def receipt(sheet: Sheet, round_number: int, names: Names) -> dict[str, Any]:
    return {
        "round": round_number,
        "version": sheet.version,
        "saved_at": sheet.saved_at and names.time(sheet.saved_at, seconds=True),
        "placements": [{"player": each.player, "card": each.card, "street": each.street} for each in sheet.placements],
    }


def plan_payload(view: CaptainView, names: Names) -> dict[str, Any]:
    """To spare bad networks, a card's `forbidden` is one letter a street: a dot, or an index into the reasons."""
    streets, clock = view.public.town.board.streets, view.public.clock

    def letters(forbidden: Any) -> str:
        return "".join(str(_REASONS.index(forbidden[street])) if street in forbidden else "." for street in streets)

    def table(worths: tuple[Worth, ...]) -> list[list[int]]:
        return [[each.strength, _CAUTIONS.index(each.caution)] if each.caution else [each.strength] for each in worths]

    has_leader = any(card.leads for card in view.offer.values())
    rules = view.public.rules.in_round(view.public.round)
    twist = rules.twist_in(view.public.round)
    return {
        # Changes with the town and at a reset, after which nothing on the phone holds any more.
        "edition": f"{_fingerprint(view.public.town)}-{view.sheet.version // VERSIONS_PER_RUN}",
        "phase": view.public.phase,
        "published": view.public.published,
        # No fight comes while the game is paused.
        "fight_at": None if clock.is_paused and not view.fought else clock.fight_at,
        "fought": view.fought and asdict(view.fought),
        "rivals": view.rivals,
        "receipt": receipt(view.sheet, view.public.round, names),
        "players": [{"id": each.id, "number": each.number, "name": each.name} for each in view.players],
        "benched": view.benched,
        "bonus": {"attack": twist.attack_bonus, "defence": twist.defence_bonus},
        "cards": {
            card: {
                "name": names.card(card),
                "rank": rank_of(card),
                "leads": offer.leads,
                "picks": rules.has(card, HYPNOTISES),
                "tunnels": rules.has(card, TUNNELS),
                "forbidden": letters(offer.forbidden),
                "forbidden_with_leader": letters(offer.forbidden_with_leader) if has_leader else None,
                "attack": table(offer.attack),
                "defence": table(offer.defence),
            }
            for card, offer in view.offer.items()
        },
        "previous": [[each.player, each.card, each.street] for each in view.last.placements] if view.last else [],
    }


def planner_tables(view: CaptainView, names: Names) -> dict[str, Any]:
    """What `plan_payload` refers to by index, and never changes."""
    return {
        "team": view.team.id,
        "streets": [[street.id, street.name] for street in view.public.town.streets],
        "values": view.public.town.street_values,
        "reasons": [names.forbidden(reason) for reason in _REASONS],
        "benched_reason": names.forbidden(Forbidden.BENCHED),
        "cautions": [names.caution(caution) for caution in _CAUTIONS],
    }


@lru_cache(maxsize=64)
def _fingerprint(town: BoardFile) -> str:
    return f"{zlib.crc32(repr([(street.id, street.name) for street in town.streets]).encode()):x}"
