"""A refusal as a sentence."""

from collections.abc import Callable

from app.refusals import RefusalError
from app.words.catalogue import translations
from app.words.refusals import boards, files, games, server

MESSAGES = {**files.MESSAGES, **boards.MESSAGES, **games.MESSAGES, **server.MESSAGES}

# Turns a parameter, such as a street's id, into what a person calls it.
Namer = Callable[[str, object], object]


def explain(refusal: RefusalError, language: str = "en", name: Namer = lambda _, value: value) -> str:
    translate = translations(language).gettext
    sentence = " ".join(
        translate(MESSAGES[part.code]) % {key: name(key, value) for key, value in part.params.items()}
        for part in (*refusal.within, refusal)
    )
    # JSON can carry half a surrogate pair, which no response or terminal could encode.
    return sentence.encode(errors="replace").decode()
