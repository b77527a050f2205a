"""Who may use each route. "captain" is that of the team in the address, and "organiser" the game's or the board's."""

ANYONE = ("anyone",)

_TABLE = {
    ANYONE: """
        GET /
        GET /api/v1/games/{game_id}/events
        GET /assets/{version}/{name}
        GET /demo
        POST /demo/again
        POST /demo/take-over
        GET /duel
        GET /duel/deck
        POST /duel/join
        GET /duel/rules
        POST /duel/tables
        GET /duel/tables/{table_id}
        GET /duel/tables/{table_id}/history
        POST /duel/tables/{table_id}/seats/{seat}/sit
        GET /duel/tables/{table_id}/view
        GET /games/{game_id}/chronicle
        GET /games/{game_id}/chronicle/download
        GET /games/{game_id}/chronicle/picture
        GET /games/{game_id}/clock
        GET /games/{game_id}/map
        GET /games/{game_id}/map/addresses
        GET /games/{game_id}/briefing
        GET /games/{game_id}/rules
        GET /games/{game_id}/pictures/{picture}
        GET /api/v1/games/{game_id}/rules
        GET /health
        GET /hello/{test_id}
        GET /join
        POST /join
        GET /language/{code}
        GET /manual
        GET /manual/{name}
        GET /p
        POST /p
        GET /service-worker.js
        GET /time
        GET /openapi.json
        GET /static/{name}
    """,
    ("captain", "other captain", "referee", "player", "other player", "marshal", "nobody"): """
        GET /api/v1/games/{game_id}
    """,
    ("captain", "other captain", "referee"): """
        POST /api/v1/games/{game_id}/rounds/{number}/disputes
    """,
    ("captain", "other captain", "referee", "player", "other player", "marshal"): """
        POST /api/v1/games/{game_id}/rounds/{number}/sightings
    """,
    ("captain", "referee"): """
        POST /api/v1/games/{game_id}/rounds/{number}/picks
        PUT /api/v1/games/{game_id}/rounds/{number}/placements/{team_id}
        POST /api/v1/games/{game_id}/rounds/{number}/reports/{team_id}
        POST /api/v1/games/{game_id}/rounds/{number}/requests/{team_id}
    """,
    ("captain",): """
        GET /games/{game_id}/teams/{team_id}
        GET /games/{game_id}/teams/{team_id}/app.webmanifest
        GET /games/{game_id}/teams/{team_id}/player-links
        POST /games/{game_id}/teams/{team_id}/player-links/reissue
        POST /games/{game_id}/teams/{team_id}/player-links/show
        GET /games/{game_id}/teams/{team_id}/practice
        POST /games/{game_id}/teams/{team_id}/practice/again
        POST /games/{game_id}/teams/{team_id}/practice/rounds/{number}/fight
        POST /games/{game_id}/teams/{team_id}/practice/rounds/{number}/pick
        PUT /games/{game_id}/teams/{team_id}/practice/rounds/{number}/placements
        POST /games/{game_id}/teams/{team_id}/practice/rounds/{number}/publish
        POST /games/{game_id}/teams/{team_id}/practice/rounds/{number}/report
        GET /games/{game_id}/teams/{team_id}/practice/scenery.svg
        GET /games/{game_id}/teams/{team_id}/request
        POST /games/{game_id}/teams/{team_id}/roll-call
        POST /games/{game_id}/teams/{team_id}/rounds/{number}/dispute
        POST /games/{game_id}/teams/{team_id}/rounds/{number}/pick
        PUT /games/{game_id}/teams/{team_id}/rounds/{number}/placements
        POST /games/{game_id}/teams/{team_id}/rounds/{number}/report
        POST /games/{game_id}/teams/{team_id}/rounds/{number}/request
        POST /games/{game_id}/teams/{team_id}/rounds/{number}/sighting
        GET /games/{game_id}/teams/{team_id}/map.svg
        GET /games/{game_id}/teams/{team_id}/scenery.svg
        GET /games/{game_id}/teams/{team_id}/second-phone
    """,
    ("player", "other player"): """
        GET /games/{game_id}/player
        POST /games/{game_id}/player/help
        POST /games/{game_id}/player/help/withdraw
        GET /games/{game_id}/player/quiz
        POST /games/{game_id}/player/quiz
        POST /games/{game_id}/player/rounds/{number}/objection
        POST /games/{game_id}/player/rounds/{number}/position
        POST /games/{game_id}/player/rounds/{number}/sighting
    """,
    ("player",): """
        POST /games/{game_id}/player/rounds/{number}/pick
    """,
    ("marshal",): """
        GET /games/{game_id}/marshal
        POST /games/{game_id}/marshal/rounds/{number}/sighting
    """,
    ("referee",): """
        POST /api/v1/games/{game_id}/announcements
        DELETE /api/v1/games/{game_id}/announcements/{number}
        POST /api/v1/games/{game_id}/cards/add
        POST /api/v1/games/{game_id}/cards/retire
        POST /api/v1/games/{game_id}/carry-on
        POST /api/v1/games/{game_id}/ceremony/steps/{step}
        POST /api/v1/games/{game_id}/corrections/close
        POST /api/v1/games/{game_id}/corrections/owner
        POST /api/v1/games/{game_id}/corrections/points
        POST /api/v1/games/{game_id}/corrections/{number}/revert
        POST /api/v1/games/{game_id}/end
        PUT /api/v1/games/{game_id}/length
        POST /api/v1/games/{game_id}/links/reissue
        GET /api/v1/games/{game_id}/log
        POST /api/v1/games/{game_id}/pause
        POST /api/v1/games/{game_id}/players/join
        POST /api/v1/games/{game_id}/players/leave
        POST /api/v1/games/{game_id}/players/move
        POST /api/v1/games/{game_id}/players/return
        POST /api/v1/games/{game_id}/postpone
        POST /api/v1/games/{game_id}/questions/{number}
        POST /api/v1/games/{game_id}/resume
        POST /api/v1/games/{game_id}/rounds/{number}/amendments/{team_id}/{amendment}
        POST /api/v1/games/{game_id}/rounds/{number}/fight
        POST /api/v1/games/{game_id}/rounds/{number}/lapses
        POST /api/v1/games/{game_id}/rounds/{number}/lapses/undo
        POST /api/v1/games/{game_id}/rounds/{number}/lots
        POST /api/v1/games/{game_id}/rounds/{number}/publish
        POST /api/v1/games/{game_id}/rounds/{number}/reopen
        POST /api/v1/games/{game_id}/rounds/{number}/settlements
        POST /api/v1/games/{game_id}/rounds/{number}/verdicts
        POST /api/v1/games/{game_id}/rounds/{number}/void
        POST /api/v1/games/{game_id}/start
        GET /games/{game_id}/desk
        GET /games/{game_id}/desk/briefing
        POST /games/{game_id}/desk/briefing
        POST /games/{game_id}/desk/carry-on
        GET /games/{game_id}/desk/ceremony
        POST /games/{game_id}/desk/ceremony/steps/{step}
        POST /games/{game_id}/desk/clock-jump
        GET /games/{game_id}/desk/corrections
        POST /games/{game_id}/desk/corrections/close
        GET /games/{game_id}/desk/corrections/closing
        POST /games/{game_id}/desk/corrections/owner
        POST /games/{game_id}/desk/corrections/points
        POST /games/{game_id}/desk/corrections/{number}/revert
        GET /games/{game_id}/desk/dispute
        POST /games/{game_id}/desk/end
        POST /games/{game_id}/desk/help-calls/{number}
        GET /games/{game_id}/desk/hindsight
        POST /games/{game_id}/desk/length
        POST /games/{game_id}/desk/length/question
        POST /games/{game_id}/desk/late-messages/seen
        GET /games/{game_id}/desk/log
        GET /games/{game_id}/desk/messages
        POST /games/{game_id}/desk/messages
        POST /games/{game_id}/desk/messages/phone
        POST /games/{game_id}/desk/messages/{number}/withdraw
        GET /games/{game_id}/desk/network
        POST /games/{game_id}/desk/pause
        GET /games/{game_id}/desk/people
        POST /games/{game_id}/desk/people/add-card
        POST /games/{game_id}/desk/people/join
        POST /games/{game_id}/desk/people/leave
        POST /games/{game_id}/desk/people/link
        POST /games/{game_id}/desk/people/move
        POST /games/{game_id}/desk/people/retire-card
        POST /games/{game_id}/desk/people/return
        POST /games/{game_id}/desk/postpone
        POST /games/{game_id}/desk/postpone/undo
        POST /games/{game_id}/desk/questions/{number}
        POST /games/{game_id}/desk/resume
        GET /games/{game_id}/desk/rounds/{number}/comparison
        POST /games/{game_id}/desk/rounds/{number}/dispute
        POST /games/{game_id}/desk/rounds/{number}/fight
        POST /games/{game_id}/desk/rounds/{number}/hindsight
        POST /games/{game_id}/desk/rounds/{number}/lapse
        POST /games/{game_id}/desk/rounds/{number}/lapse/undo
        POST /games/{game_id}/desk/rounds/{number}/lots
        POST /games/{game_id}/desk/rounds/{number}/pick
        POST /games/{game_id}/desk/rounds/{number}/publish
        POST /games/{game_id}/desk/rounds/{number}/reopen
        POST /games/{game_id}/desk/rounds/{number}/report
        POST /games/{game_id}/desk/rounds/{number}/ruling
        POST /games/{game_id}/desk/rounds/{number}/settle
        POST /games/{game_id}/desk/rounds/{number}/settle/undo
        POST /games/{game_id}/desk/rounds/{number}/stayed-home
        GET /games/{game_id}/desk/rules
        POST /games/{game_id}/desk/rounds/{number}/void
        GET /games/{game_id}/desk/safety
        POST /games/{game_id}/desk/safety/look
        POST /games/{game_id}/desk/safety/roll-call
        POST /games/{game_id}/desk/safety/roll-call/end
        POST /games/{game_id}/desk/safety/roll-call/start
        POST /games/{game_id}/desk/start
        GET /games/{game_id}/desk/teams/{team_id}
        POST /games/{game_id}/desk/teams/{team_id}/rounds/{number}
        POST /games/{game_id}/desk/teams/{team_id}/rounds/{number}/slip
        GET /games/{game_id}/desk/teams/{team_id}/slip
        GET /games/{game_id}/desk/timetable
    """,
    ("organiser",): """
        GET /api/v1/games/{game_id}/export
        POST /api/v1/games/{game_id}/links
        GET /organiser/boards/{board_id}
        POST /organiser/boards/{board_id}/balance
        POST /organiser/boards/{board_id}/copy
        POST /organiser/boards/{board_id}/delete
        GET /organiser/boards/{board_id}/download
        POST /organiser/boards/{board_id}/edits
        GET /organiser/boards/{board_id}/picture
        GET /organiser/boards/{board_id}/preview
        POST /organiser/boards/{board_id}/redo
        POST /organiser/boards/{board_id}/undo
        GET /organiser/boards/{board_id}/workbench
        GET /organiser/games/{game_id}
        POST /organiser/games/{game_id}/adults
        POST /organiser/games/{game_id}/adults/name
        GET /organiser/games/{game_id}/chronicle/download
        GET /organiser/games/{game_id}/copy
        POST /organiser/games/{game_id}/copy
        GET /organiser/games/{game_id}/delete
        POST /organiser/games/{game_id}/delete
        GET /organiser/games/{game_id}/remove-names
        POST /organiser/games/{game_id}/remove-names
        GET /organiser/games/{game_id}/remove-names/progress
        GET /organiser/games/{game_id}/diplomas
        GET /organiser/games/{game_id}/export
        GET /organiser/games/{game_id}/pdf/{item}
        GET /organiser/games/{game_id}/briefing
        POST /organiser/games/{game_id}/briefing
        GET /organiser/games/{game_id}/print
        GET /organiser/games/{game_id}/print/{item}
        GET /organiser/games/{game_id}/rehearsal
        POST /organiser/games/{game_id}/rehearsal
        POST /organiser/games/{game_id}/reissue
        POST /organiser/games/{game_id}/reset
        GET /organiser/games/{game_id}/results.csv
        POST /organiser/games/{game_id}/setup/players/preview
        POST /organiser/games/{game_id}/setup/players/roster
        POST /organiser/games/{game_id}/setup/timetable/fights
        GET /organiser/games/{game_id}/setup/{name}
        POST /organiser/games/{game_id}/setup/{name}
        GET /api/v1/games/{game_id}/theme
        PUT /api/v1/games/{game_id}/theme
        GET /organiser/games/{game_id}/theme
        POST /organiser/games/{game_id}/theme
        GET /organiser/games/{game_id}/theme/download
        POST /organiser/games/{game_id}/theme/keep
        GET /organiser/games/{game_id}/theme/pictures/{picture}
        POST /organiser/games/{game_id}/theme/trial
        POST /organiser/games/{game_id}/theme/use
        GET /organiser/themes/{theme_id}
        POST /organiser/themes/{theme_id}
        POST /organiser/themes/{theme_id}/copy
        POST /organiser/themes/{theme_id}/delete
        GET /organiser/themes/{theme_id}/download
        GET /organiser/themes/{theme_id}/map
        GET /organiser/themes/{theme_id}/pictures/{picture}
        POST /organiser/themes/{theme_id}/trial
    """,
    ("organiser", "another organiser", "server's owner"): """
        POST /api/v1/games
        POST /api/v1/games/import
        GET /organiser
        GET /organiser/backups
        GET /organiser/backups/failures
        POST /organiser/backups/import
        GET /organiser/backups/standing
        GET /organiser/boards
        POST /organiser/boards/demo
        POST /organiser/boards/fetch
        POST /organiser/boards/import
        GET /organiser/duel
        GET /organiser/duel/deck.json
        GET /organiser/network/alarms
        GET /organiser/new
        POST /organiser/new
        GET /organiser/new/board
        GET /organiser/phone
        GET /organiser/themes
        POST /organiser/themes/import
    """,
    ("server's owner",): """
        GET /metrics
        POST /organiser/backups/second-folder
        POST /organiser/duel/deck
        POST /organiser/duel/deck/restore
        POST /organiser/duel/guests
        POST /organiser/duel/tables/{table_id}/close
        GET /organiser/keys
        POST /organiser/keys
        POST /organiser/keys/{organiser_id}/give
        POST /organiser/keys/{organiser_id}/withdraw
        GET /organiser/network
        GET /organiser/network/standing
        POST /organiser/network/test
        POST /organiser/network/tunnel
        POST /organiser/network/tunnel/forget
        POST /organiser/network/tunnel/named
        POST /organiser/network/tunnel/off
        GET /organiser/stop
        POST /organiser/stop
    """,
    ("duel's seat", "duel's host"): """
        POST /duel/tables/{table_id}/rematch
        POST /duel/tables/{table_id}/seats/{seat}/bot
        POST /duel/tables/{table_id}/seats/{seat}/free
    """,
    ("duel's seat",): """
        POST /duel/tables/{table_id}/choose
        POST /duel/tables/{table_id}/commit
    """,
    ("duel's host",): """
        POST /duel/tables/{table_id}/close
    """,
}
RULES = {line.strip(): roles for roles, listed in _TABLE.items() for line in listed.strip().splitlines()}


def role_for(route):
    """The first role that may use it."""
    roles = RULES[str(route)]
    return "nobody" if roles == ANYONE else roles[0]
