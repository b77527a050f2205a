"""Short codes that people type."""

from app.models.minting import ALPHABET, LENGTH, new_code

__all__ = ["ALPHABET", "LENGTH", "display", "new_code", "normalise"]


def normalise(typed: str) -> str:
    """Case, spaces and dashes do not matter."""
    return "".join(letter for letter in typed.upper() if letter.isalnum())


def display(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"
