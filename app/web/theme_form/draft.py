"""The editor's fields exactly as they were typed, so that a form with faults comes back whole."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

from app.models.theme import Variant
from app.rules.effects.effect import Effect
from app.rules.rank_rule import RankRule
from app.words.names import Names

_ID = re.compile("[a-z_]{1,40}|[0-9]{1,3}")


@dataclass
class Draft:
    """A rank's fields are `rank.ID.name` and so on, and `ranks` lists the ids. A special round's are alike."""

    fields: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def posted(cls, pairs: Iterable[tuple[str, str]]) -> "Draft":
        draft = cls()
        for key, value in pairs:
            draft.fields.setdefault(key, []).append(value)
        return draft

    @classmethod
    def of(cls, variant: Variant, language: str) -> "Draft":
        """Classic names come in this language."""
        theme, rules, draft = variant.theme, variant.rules, cls()
        names = Names(language, rules=rules)
        draft.fill("", title=theme.title, story=theme.story, picture=theme.picture, rounds=rules.rounds)
        draft.fill("", captain=theme.captain, squad=theme.squad, hub=theme.hub, deck=rules.deck)
        for colour, look in theme.teams.items():
            draft.fill(f"team.{colour}.", **asdict(look))
        for key, rank in rules.ranks.items():
            draft.add_rank(key, rank, names.card(key))
        for key, special in rules.specials.items():
            draft.append("specials", key)
            draft.fill(f"special.{key}.", name=names.event(key), text=special.text, picture=special.picture)
            for effect in special.effects:
                draft.add_effect(key, effect)
        draft.fill("event.", **{str(number): event for number, event in rules.events.items()})
        for street, value in theme.streets.items():
            draft.set_street(street, str(value))
        return draft

    def get(self, key: str) -> str:
        return next(iter(self.fields.get(key, ())), "")

    def all(self, key: str) -> list[str]:
        return self.fields.get(key, [])

    def ids(self, key: str, most: int = 100) -> list[str]:
        """Of `ranks`, `specials` or a special round's effects."""
        return list(dict.fromkeys(filter(_ID.fullmatch, self.all(key))))[:most]

    def kept(self, kind: str) -> list[str]:
        """The ranks or special rounds that are not removed. One that is can be put back until the theme is saved."""
        return [key for key in self.ids(f"{kind}s") if not self.get(f"{kind}.{key}.removed")]

    @property
    def streets(self) -> list[tuple[str, str]]:
        return list(zip(self.all("street"), self.all("street_value"), strict=False))

    def fill(self, prefix: str, **values: object) -> None:
        for key, value in values.items():
            listed = value if isinstance(value, tuple | list) else [] if value is None else [value]
            self.fields[prefix + key] = list(map(str, listed))

    def append(self, key: str, value: str) -> None:
        self.fields.setdefault(key, []).append(value)

    def add_rank(self, key: str, rank: RankRule, name: str) -> None:
        self.append("ranks", key)
        self.fill(f"rank.{key}.", **asdict(rank) | {"name": name})

    def add_effect(self, special: str, effect: Effect) -> None:
        rows = self.all(f"special.{special}.effects")
        row = next(str(number) for number in range(len(rows) + 1) if str(number) not in rows)
        self.append(f"special.{special}.effects", row)
        self.fill(f"special.{special}.{row}.", **asdict(effect))

    def set_street(self, street: str, value: str | None) -> None:
        streets = {key: each for key, each in {**dict(self.streets), street: value}.items() if each is not None}
        self.fill("", street=list(streets), street_value=list(streets.values()))
