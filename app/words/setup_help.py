"""What each setting of the set-up changes, and when to want it."""

from dataclasses import dataclass

from app.words.catalogue import N_


@dataclass(frozen=True, slots=True)
class Help:
    changes: str
    when: str


# By the name of the form's field. A field that is repeated for each team or round has one entry.
SETTINGS = {
    "name": Help(
        N_("It heads every screen, printout and diploma."),
        N_("Anyone with the link sees it, so put no child’s name in it."),
    ),
    "theme": Help(
        N_("It sets the story, the ranks and the special rounds."),
        N_("Keep the classic game for a first time, and pick another to fit a camp’s story."),
    ),
    "board": Help(
        N_("The board sets the streets, and so how far the children run."),
        N_("For a real game use your own town, with at least five streets for each team."),
    ),
    "teams": Help(
        N_("More teams mean more fights, and more work for the referees."),
        N_("Add one when a team would have over ten players."),
    ),
    "team_name": Help(
        N_("It is on the public map, the cards and the diplomas."),
        N_("Change it if your patrols have names. Short ones read best."),
    ),
    "colour": Help(
        N_("It fills the team’s streets on the map."),
        N_("Match it to the scarves or shirts that the team wears."),
    ),
    "symbol": Help(
        N_("It marks the team wherever colour cannot be seen."),
        N_("It matters if you print in black and white, or a child is colour-blind."),
    ),
    "roster": Help(
        N_("A list replaces all the players, once you accept its preview."),
        N_("Use it if you already have the names in a file."),
    ),
    "players": Help(
        N_("Each line gets a number, a card and a diploma."),
        N_("Give just a number if you do not know yet who will come, or want to store no names."),
    ),
    "youngest": Help(
        N_("It changes only the advice on decks and rounds, in the next two steps."),
        N_("Go by the youngest who will run without an older child."),
    ),
    "deck": Help(
        N_("The deck sets what a team can do in a round, and which cards are printed."),
        N_("Use fewer kinds for beginners, and give a weaker team a strong card more."),
    ),
    "starts_at": Help(
        N_("Leave it empty, and a referee starts the game."),
        N_("Set it to have times on paper, but only if you can keep to it: the game then starts by itself."),
    ),
    "time_zone": Help(
        N_("All times on screens and paper are in this zone."),
        N_("Change it only if you play in another one."),
    ),
    "rounds": Help(
        N_("It sets how long the game lasts."),
        N_("Take fewer for small children or cold weather. A referee can still change it on the day."),
    ),
    "round_minutes": Help(
        N_("The time from one fight to the next: to come back, report, plan and run out."),
        N_("Lengthen it for a large board or busy crossings."),
    ),
    "report_minutes": Help(
        N_("A report that comes later than this after the fight needs a referee’s consent."),
        N_("Shorten it if everybody reports by phone from the street."),
    ),
    "points": Help(
        N_("What each street earns its owner after every round but the last."),
        N_("Set 0 if only the final map is to count."),
    ),
    "last_points": Help(
        N_("What each street earns after the last round."),
        N_("Raise it so that a team that is behind can still win."),
    ),
    "event": Help(
        N_("It changes the rules for that one round, as listed below."),
        N_("Put one in when the game needs a stir, but not in the first round."),
    ),
    "break": Help(
        N_("It puts off all later fights by whole rounds."),
        N_("Take one halfway through a game of over two hours, or in the heat."),
    ),
    "cut_off_streets_score": Help(
        N_("It decides whether cutting a rival’s land in two costs them points."),
        N_("Untick it for experienced players who enjoy a harsher game."),
    ),
    "zero_strength_takes_neutral": Help(
        N_("It decides whether a card with no attack can take a street that nobody owns."),
        N_("Tick it for small children, so that nobody runs to an empty street in vain."),
    ),
    "hypnotised_count_for_commander": Help(
        N_("It decides whether hypnosis also weakens a card that counts heads."),
        N_("Untick it if crowds win too easily."),
    ),
    "kamikaze_rests_if_unopposed": Help(
        N_("It decides whether taking an undefended street uses up the card for a round."),
        N_("Untick it on a large board, where teams seldom meet."),
    ),
    "idle_boulder_returns_to_hub": Help(
        N_("It decides where a slow card moves from after a round off."),
        N_("Tick it on a large board, as a quick way to bring the card back."),
    ),
    "loner_must_defend_alone": Help(
        N_("It decides whether the card that is strong alone can defend with others."),
        N_("Untick it for a stronger defence, or if children should stand alone less often."),
    ),
    "mole_leads_squad": Help(
        N_("It decides whether one player or a whole party can strike far behind the lines."),
        N_("Tick it for a wilder game, or so that no child runs far alone."),
    ),
    "pearl_harbor_benches_rival_attackers": Help(
        N_("It decides how many children miss the round after a raid."),
        N_("Untick it if your children take sitting out badly."),
    ),
    "only_confirmed_count": Help(
        N_("It decides what happens when no report comes from a street."),
        N_("Tick it if teams might plan streets that they never run to. With a poor signal, leave it."),
    ),
    "auto_publish": Help(
        N_("It decides whether a quiet round waits for a referee’s tap."),
        N_("Tick it if you are the only adult at the desk."),
    ),
    "hide_scores_from": Help(
        N_("Hidden scores are revealed after the game by a referee, from the last place to the first."),
        N_("Hide the last two rounds to keep the winner a surprise."),
    ),
    "fights_on_projector": Help(
        N_("It decides whether rivals learn where a team’s cards were."),
        N_("Tick it for beginners, who learn from watching, and for an audience."),
    ),
    "organiser_phone": Help(
        N_("For emergencies. It is on the players’ maps and on every captain’s screen."),
        N_("Always give one, of a phone that you will hear on the square. Parents get it too."),
    ),
    "meeting_place": Help(
        N_("The note for parents gives it as the place to bring and fetch the children."),
        N_("Fill it in if the square’s name is not enough to find you."),
    ),
    "language": Help(
        N_("Screens follow the language of each browser."),
        N_("Choose the one that the children and their parents read."),
    ),
    "position_check": Help(
        N_(
            "Each child is asked first. Only “there”, “not there” or “cannot tell” leaves the phone, "
            "and it strikes nobody. It works only over HTTPS, on a board that was imported from a real map."
        ),
        N_("Tick it if older children quarrel about who was where. The note for parents then mentions it."),
    ),
}
