"""A player's page is put together from pieces, each rendered once for all the phones that may see it."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property

from markupsafe import Markup, escape

from app.maps.drawing.way_map import way_map
from app.models.game import Game
from app.rules.placement import team_of
from app.services.views.keepsakes.tales import Tale
from app.services.views.public import public_view
from app.services.views.teams.player import Child, child_view, everybody, last_fight_view, orders_view
from app.store.recent import Recent
from app.web.render.templates import render
from app.words.names import Names
from app.words.stand_ins import with_stand_ins_in

Context = Mapping[str, object]


class Edition:
    """The pieces of one game in one language, for as long as neither a write nor a deadline changes it."""

    def __init__(self, game: Game, language: str, now: float) -> None:
        self.stamp = _stamp(game, now)
        self.game, self.language = with_stand_ins_in(game, language), language
        self.public, self.names = public_view(game, now), Names.of(game, language)
        self._pieces: dict[Hashable, str] = {}

    def page_of(self, player: str, tale: Tale | None = None) -> Markup:
        child, team = child_view(self.game, player), team_of(player)
        squad = self._squad(team, child.street) if child.street else ""
        pieces = (
            self._piece("sprites", None, dict),
            self._head(None if child.has_left else team).replace("<!--me-->", self._title(child)),
            self._own(child),
            self._piece("tale", player, lambda: {"tale": tale, "team": self.public.teams[team]}) if tale else "",
            # The squad's piece has all its cards, and this is all that makes one of them "mine".
            squad.replace(f'data-member="{escape(player)}"', f'data-member="{escape(player)}" data-me'),
            self._last_fight(team, child.last_street) if child.last_street else "",
            self._piece("standings", None, dict),
        )
        return Markup("".join(pieces))

    def _title(self, child: Child) -> str:
        player = child.player
        title = Markup('<span id="me" data-player="{}">{} · {}</span>')
        return title.format(player.id, self.names.player(player.id), player.name)

    def _head(self, team: str | None) -> str:
        def context() -> Context:
            return {"team": team and self.public.teams[team], "announcements": self.game.announcements_for(team)}

        return self._piece("head", team, context)

    def _own(self, child: Child) -> str:
        """Most children have nothing of their own to be told, and share this piece too."""
        call = child.help_call
        news = {
            "has_left": child.has_left,
            "new_number": child.player.id if child.has_just_moved else None,
            "is_early": child.is_early,
            "is_benched": child.is_benched,
            "is_placed": child.street is not None,
            "call": call,
            "phone": self.game.setup.options.organiser_phone,
        }
        return self._piece("own", tuple(news.values()), lambda: news)

    def _squad(self, team: str, street: str) -> str:
        def context() -> Context:
            return {
                "team": self.public.teams[team],
                "orders": orders_view(self.game, team, street),
                "way": way_map(self.game.town, street, self.game.play.closed),
                "grid": Markup(self._piece("grid", team, lambda: {"people": everybody(self.game, team)})),
                "ground": self._grounds.get(street),
            }

        return self._piece("squad", (team, street), context)

    def _last_fight(self, team: str, street: str) -> str:
        """All the squads that stood in a fight read the same arithmetic."""
        last = last_fight_view(self.game, team, street)
        own = {"team": self.public.teams[team], "last": last}
        verdict = self._piece("verdict", (team, street), lambda: own)
        fight = self._piece("fight", street, lambda: {"fight": last.fight}) if last.fight else ""
        notes = self._piece("fight_notes", (team, street), lambda: own) if last.ignored or last.questions else ""
        return verdict + fight + notes

    @cached_property
    def _grounds(self) -> dict[str, Context]:
        """What a phone needs in order to compare its own position with a street."""
        town = self.game.town
        if not (self.game.setup.options.position_check and town.origin and town.is_to_scale):
            return {}
        origin = town.origin.model_dump()
        return {each.id: {"origin": origin, "lines": each.lines, "area": each.area} for each in town.streets}

    def _piece(self, name: str, audience: Hashable, context: Callable[[], Context]) -> str:
        key = name, audience
        if key not in self._pieces:
            shared = {"game": self.public, "names": self.names}
            self._pieces[key] = render(f"player/{name}.html", self.language, {**shared, **context()})
        return self._pieces[key]


class Editions:
    def __init__(self) -> None:
        self._latest: Recent[Edition] = Recent(400)

    def of(self, game: Game, language: str, now: float) -> Edition:
        # The next round's is made while this round's is still in use.
        key = f"{game.id} {language} {game.round % 2}"
        edition = self._latest.get(key)
        if edition is None or edition.stamp != _stamp(game, now):
            self._latest.put(key, edition := Edition(game, language, now))
        return edition


def _stamp(game: Game, now: float) -> object:
    return game.revision, game.clock, game.phase(now)
