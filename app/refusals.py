"""Why a request was turned down: a code with parameters. `app.words` puts it in a person's language."""


class RefusalError(Exception):
    """Nothing was changed. `within` names the places, outermost first, where the fault lies."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params
        self.within: list[RefusalError] = []

    def inside(self, code: str, /, **params: object) -> "RefusalError":
        self.within.insert(0, RefusalError(code, **params))
        return self


class InvalidError(RefusalError):
    """The input is malformed or against the rules."""


class ConflictError(RefusalError):
    """The wrong round or moment, or somebody else changed the record first."""


class UnidentifiedError(RefusalError):
    """No valid token came with the request."""


class ForbiddenError(RefusalError):
    """The token is valid, but for another role."""


class NotFoundError(RefusalError):
    pass


class TooLargeError(RefusalError):
    pass


class TooManyError(RefusalError):
    """A limit on attempts or on open things was reached; later it may work."""


class UnavailableError(RefusalError):
    """A program that the server needs for this is missing, or failed."""


class StorageError(RefusalError):
    """The database could not be read or written."""
