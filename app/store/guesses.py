"""The wrong codes of the last hour, where every process can count them."""

from sqlalchemy import Connection, func, select

from app.store.schema import GUESSES


def count(connection: Connection, network: str, since: float, until: float) -> int:
    recent = (GUESSES.c.network == network, GUESSES.c.at > since, GUESSES.c.at <= until)
    return connection.scalar(select(func.count()).where(*recent)) or 0


def add(connection: Connection, network: str, at: float) -> None:
    connection.execute(GUESSES.insert(), {"network": network, "at": at})


def forget_outside(connection: Connection, since: float, until: float) -> None:
    connection.execute(GUESSES.delete().where((GUESSES.c.at <= since) | (GUESSES.c.at > until)))
