"""What must work through any proxy that the project ships a configuration for."""

from tests.support.servers import assert_stream_shows


def play_a_streamed_round(match):
    with match.server.http.stream("GET", f"/games/{match.id}/teams/red?live=stream") as phone:
        screen = phone.iter_lines()
        assert_stream_shows(screen, 'data-round="1"')
        match.place("red", soldier="a")
        match.fight()
        assert match.publish().json()["owners"] == {"a": "red"}
        assert_stream_shows(screen, 'data-round="2"')
