"""What the log's actions are called."""

from app.words.catalogue import N_

ACTIONS = {
    "created": N_("Game created"),
    "set_up": N_("Set-up changed"),
    "rehearsal_started": N_("Rehearsal started"),
    "reset": N_("Game reset after a rehearsal"),
    "imported": N_("Game imported from a file"),
    "joined": N_("Link opened for the first time"),
    "taken_over": N_("Team taken over from a bot"),
    "started": N_("Game started"),
    "placed": N_("Placement saved"),
    "bots_moved": N_("Bots moved"),
    "sealed": N_("Placements sealed"),
    "fought_early": N_("Fight brought forward"),
    "placed_late": N_("Placement sent after the fight"),
    "confirmation": N_("Confirmed as planned"),
    "withdrawal": N_("Did not arrive"),
    "pick": N_("Hypnotist’s pick"),
    "lot": N_("Pick drawn by lot"),
    "lapsed": N_("Pick lapsed"),
    "request": N_("Request for a change"),
    "entered": N_("Referee’s entry"),
    "accepted": N_("Change accepted"),
    "refused": N_("Change refused"),
    "disputed": N_("Dispute raised"),
    "dispute_counted": N_("Dispute settled: they count"),
    "dispute_struck": N_("Dispute settled: they do not count"),
    "published": N_("Round published"),
    "reopened": N_("Publication taken back"),
    "corrected": N_("Correction"),
    "paused": N_("Game paused"),
    "resumed": N_("Game resumed"),
    "postponed": N_("Fight postponed"),
    "voided": N_("Round voided"),
    "length_set": N_("Timetable changed"),
    "ended": N_("Game ended early"),
    "carried_on": N_("Game carried on after all"),
    "clock_jumped": N_("The computer’s clock jumped"),
    "clock_checked": N_("Clock checked"),
    "rescheduled": N_("Next fight set anew"),
    "player_joined": N_("Player joined"),
    "player_left": N_("Player left"),
    "player_moved": N_("Player changed team"),
    "card_added": N_("Card added"),
    "card_retired": N_("Card retired"),
    "link_shown": N_("Link shown"),
    "link_reissued": N_("Link reissued"),
    "announced": N_("Announcement"),
    "announcement_withdrawn": N_("Announcement withdrawn"),
    "phone_set": N_("Organiser’s number set"),
    "roll_call_started": N_("Roll call started"),
    "marked_present": N_("Marked present"),
    "marked_missing": N_("Marked missing"),
    "roll_call_ended": N_("Roll call ended; anyone listed was missing"),
    "looked": N_("Emergency look at where players were sent"),
    "place_revealed": N_("Place revealed"),
}
OTHER_ACTION = N_("Game changed")
# An amendment of these kinds is logged under another name.
KIND_ACTIONS = {"entry": "entered", "late_plan": "placed_late"}
# What happens in every round, and would bury the rest.
ROUTINE = frozenset(
    {"set_up", "joined", "placed", "bots_moved", "sealed", "confirmation", "marked_present", "marked_missing"}
)
