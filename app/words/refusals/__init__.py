"""A refusal as a sentence."""

from collections.abc import Callable

from app.refusals import RefusalError
from app.resources import modules_in
from app.words.catalogue import translations

MESSAGES: dict[str, str] = {code: text for part in modules_in(__name__) for code, text in part.MESSAGES.items()}

# Turns a parameter, such as a street's id, into what a person calls it.
Namer = Callable[[str, object], object]


def explain(
    refusal: RefusalError,
    language: str = "en",
    name: Namer = lambda _, value: value,
    translate: Callable[[str], str] | None = None,
) -> str:
    translate = translate or translations(language).gettext
    sentence = " ".join(
        translate(MESSAGES[part.code]) % {key: name(key, value) for key, value in part.params.items()}
        for part in (*refusal.within, refusal)
    )
    # JSON can carry half a surrogate pair, which no response or terminal could encode.
    return sentence.encode(errors="replace").decode()
