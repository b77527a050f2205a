from app.store import guesses


def guess_wrongly(server, times):
    """Leaves what so many wrong codes from this machine would."""
    with server.backend.database.writing() as connection:
        for _ in range(times):
            guesses.add(connection, "127.0.0.1", server.clock())
