"""What the editor's buttons do to a draft. A button's value is `verb:subject`."""

from itertools import product
from string import ascii_lowercase

from app.rules.effects import EFFECTS
from app.rules.effects.effect import Effect
from app.rules.rank_rule import SYMBOLS, RankRule
from app.services.core.input_shapes import MAX_DECK
from app.services.core.rule_shapes import MAX_EFFECTS, MAX_RANKS, MAX_SPECIALS
from app.web.theme_form.draft import Draft
from app.words.names import Names

# Until the theme is saved, when a new rank or special round gets an id from its name.
NEW = "__new_"
_NEW_EFFECTS = {"bonus": Effect("bonus", defence=3), "points": Effect("points", times=2)}


def press(draft: Draft, button: str, names: Names) -> str | None:
    """Gives the field in which its user will want to go on."""
    verb, _, subject = button.partition(":")
    match verb:
        case "add-rank" if len(draft.kept("rank")) < MAX_RANKS:
            return _add_rank(draft, names)
        case "add-special" if len(draft.kept("special")) < MAX_SPECIALS:
            return _add_special(draft, names)
        case "add-effect":
            return _add_effect(draft, *subject.partition(":")[::2])
        case "remove-effect":
            special, _, row = subject.partition(":")
            rows = f"special.{special}.effects"
            draft.fields[rows] = [each for each in draft.all(rows) if each != row]
        case "remove" | "restore":
            draft.fill(f"{subject}.", removed="1" if verb == "remove" else None)
        case "forget-rank":
            _forget_rank(draft, subject)
        case "lengthen-deck" if len(draft.all("deck")) < MAX_DECK:
            draft.fields["deck"] = draft.all("deck") + (draft.all("deck")[-1:] or draft.kept("rank")[:1])
            return f"deck.{len(draft.all('deck'))}"
        case "shorten-deck" if subject.isdecimal() and len(draft.all("deck")) > 1:
            draft.fields["deck"] = [rank for seat, rank in enumerate(draft.all("deck"), 1) if str(seat) != subject]
        case "deal":
            # Before the last place, which repeats.
            draft.fields["deck"] = [*draft.all("deck")[:-1], subject, *draft.all("deck")[-1:]][:MAX_DECK]
        case "schedule":
            special, _, number = subject.partition(":")
            draft.fields[f"event.{number}"] = [special]
        case "clear":
            draft.fields.pop(subject, None)
        case "symbol":
            field, _, symbol = subject.rpartition(":")
            draft.fields[field] = [symbol]
            draft.fields.pop(field.rpartition(".")[0] + ".picture", None)
        case "street":
            value, _, street = subject.partition(":")
            draft.set_street(street, value or None)
    return None


def _new_id(taken: list[str]) -> str:
    return next(key for letters in product(ascii_lowercase, repeat=2) if (key := NEW + "".join(letters)) not in taken)


def _add_rank(draft: Draft, names: Names) -> str:
    key, used = _new_id(draft.ids("ranks")), {draft.get(f"rank.{each}.symbol") for each in draft.ids("ranks")}
    symbol = next((each for each in SYMBOLS[SYMBOLS.index("shield") :] if each not in used), "shield")
    draft.add_rank(key, RankRule("", 3, 3, (), symbol), names.gettext("New rank"))
    return f"rank.{key}.name"


def _add_special(draft: Draft, names: Names) -> str:
    key = _new_id(draft.ids("specials"))
    draft.append("specials", key)
    draft.fill(f"special.{key}.", name=names.gettext("New special round"))
    return f"special.{key}.name"


def _add_effect(draft: Draft, special: str, kind: str) -> str | None:
    rows = draft.ids(f"special.{special}.effects")
    if kind not in EFFECTS or len(rows) >= MAX_EFFECTS:
        return None
    effect = _NEW_EFFECTS.get(kind, Effect(kind))
    if "rank" in EFFECTS[kind].needs:
        places = [f"special.{special}.{row}." for row in rows]
        taken = {draft.get(place + "rank") for place in places if draft.get(place + "effect") == kind}
        free = [rank for rank in draft.kept("rank") if rank not in taken]
        able = [rank for rank in free if kind != "free_step" or "one_step" in draft.all(f"rank.{rank}.abilities")]
        effect = Effect(kind, next(iter(able + free), ""))
    draft.add_effect(special, effect)
    first = (*EFFECTS[kind].needs, *EFFECTS[kind].may_have)[0]
    return f"special.{special}.{draft.all(f'special.{special}.effects')[-1]}.{first}"


def _forget_rank(draft: Draft, rank: str) -> None:
    """Takes a removed rank out of the deck, and drops the effects that are about it."""
    draft.fields["deck"] = [each for each in draft.all("deck") if each != rank] or draft.kept("rank")[:1]
    for special in draft.ids("specials"):
        rows = draft.ids(f"special.{special}.effects")
        kept = [row for row in rows if draft.get(f"special.{special}.{row}.rank") != rank]
        draft.fields[f"special.{special}.effects"] = kept
