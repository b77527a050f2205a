"""Every action of desk, captain and clock, in any order, against a game kept on paper.

It holds "What always holds" of docs/referee.md. `GAMES=10000` plays that many games, and `SEED` picks others.
"""

import os
from dataclasses import replace
from itertools import count

from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from pytest import mark

from app.models.access import Actor, Role
from app.models.desk import Verdict
from app.refusals import RefusalError
from app.rules.placement import Placement
from app.services.clock.timekeeper import Timekeeper
from app.services.core.games import Call, read_game
from app.services.core.startup import open_backend
from app.services.desk import announcements, ceremony, corrections, disputes, game_length, timetable
from app.services.desk.judging_reports import rule_on
from app.services.desk.open_questions import let_result_stand, questions_of
from app.services.desk.publishing import publish, reopen
from app.services.desk.settling_conflicts import settle_conflict
from app.services.desk.troop import people, safety
from app.services.game_files.exporting import export_game
from app.services.game_files.importing import Arrival, import_game
from app.services.game_files.reading import read_game_file
from app.services.organising.creation import NewGame, create_game
from app.services.round import picks, placing, reporting
from app.services.round.needs_referee import attention
from app.services.round.witness import sightings
from app.services.views.desk.log import read_log
from app.settings import Settings
from tests.support.paper_game import HIDDEN_FROM, STREETS, TEAMS, Edit, PaperGame, Ruling, Sheet
from tests.support.servers import FakeClock

CARDS = ("soldier", "soldier-2", "soldier-3", "hypnotist")
NEW_GAME = {
    "name": "Any order",
    "teams": [{"id": team, "name": team, "players": [f"{team} {n}" for n in range(1, 5)]} for team in TEAMS],
    "map": {
        "name": "Star",
        "hub": {"name": "Hub", "streets": STREETS},
        "streets": [{"id": s, "name": s} for s in STREETS],
    },
    "rules": {"rounds": 4, "events": {}},
    "hide_scores_from": HIDDEN_FROM,
}
MOVES = []


def move(weight=1, when=lambda paper: True):
    def register(function):
        MOVES.append((function, weight, when))
        return function

    return register


def running(paper):
    return not paper.is_over


def planning(paper):
    return running(paper) and not paper.is_fought


def fought(paper):
    return running(paper) and paper.is_fought


def as_placements(lines):
    return [Placement(player, card, street, pick) for player, (card, street, pick) in lines.items()]


def as_lines(placements):
    return {each.player: (each.card, each.street, each.hypnotises) for each in placements}


class Day(RuleBasedStateMachine):
    """One rule draws among the moves that the moment allows, since few of many rules would ever reach a late round."""

    def __init__(self, backend):
        super().__init__()
        self.backend, self.keys = replace(backend, _parts={}), count()
        # On the hour whatever the games before did, or a failing game could not be replayed and shrunk.
        backend.now.advance(-backend.now() % 3600)
        game = create_game(self.backend, NewGame.model_validate(NEW_GAME))
        self.id, self.paper = game.id, PaperGame(rounds=4)
        self.paper.children = {player.name: player.id for team in game.teams for player in team.players}
        self.rulings, self.open_questions, self.answered, self.story = {}, {}, {}, []
        for team in TEAMS:
            for rank in ("soldier", "soldier", "hypnotist"):
                people.add_card(self.call(), team, rank)
        timetable.start_now(self.call())

    @property
    def game(self):
        return read_game(self.backend, self.id)

    def call(self, by=None):
        by = by or "1"
        role = Role.CAPTAIN if by in TEAMS else Role.PLAYER if "/" in by else Role.REFEREE
        actor = Actor(Role.MARSHAL, "1") if by == "marshal" else Actor(role, by)
        return Call(self.backend, self.id, actor, self.backend.now(), f"key {next(self.keys)}")

    def do(self, action, *arguments, by=None, works=True, **named):
        """`works` is whether the paper says that it must; None leaves that to the app. Some are sent twice (8)."""
        call = self.call(by or self.random.choice("12"))
        self.story.append((action.__name__, arguments, named))
        try:
            after = action(call, *arguments, **named)
        except RefusalError as refusal:
            assert not works, (refusal, self.story)
            return None
        assert works is not False, self.story
        if self.random.random() < 0.25:
            assert action(call, *arguments, **named).revision == after.revision
        return after

    @rule(random=st.randoms(use_true_random=True))
    def step(self, random):
        self.random = random
        allowed = [(function, weight) for function, weight, when in MOVES if when(self.paper)]
        [function] = random.choices(*zip(*allowed, strict=True))
        function(self, random.choice(TEAMS), random)

    # The round.

    @move(6, planning)
    def save_a_plan(self, team, random):
        streets = sorted(set(STREETS) - self.paper.map()[1])
        cards = random.sample(CARDS, len(CARDS))
        out = [player for player in self.paper.members(team) if random.random() < 0.8]
        plan = {player: (card, random.choice(streets), None) for player, card in zip(out, cards, strict=False)}
        self.do(placing.save_placements, self.paper.round, team, as_placements(plan), by=team)
        self.paper.sheets[self.paper.round, team] = Sheet(plan)

    @move(8, planning)
    def plan_and_fight(self, _team, random):
        for team in TEAMS:
            if not self.paper.sheet(team).plan and random.random() < 0.9:
                self.save_a_plan(team, random)
        self.do(timetable.fight_now, self.paper.round)
        self.paper.is_fought = True

    @move(2)
    def let_time_pass(self, _team, random):
        clock = self.game.clock
        self.backend.now.advance(random.choice((60, 320, 900)))
        Timekeeper(self.backend).tick()
        if planning(self.paper) and not clock.is_paused and self.backend.now() >= clock.fight_at:
            self.paper.is_fought = True

    @move(1, running)
    def touch_the_clock(self, _team, random):
        self.do(random.choice((timetable.pause, timetable.resume, timetable.resume, timetable.postpone)), works=None)

    @move(9, fought)
    def publish(self, _team, _random):
        found = attention(self.game)
        preview, listed, doubted = (
            found.preview,
            {each.street: each.players for each in found.conflicts},
            self.paper.doubts(),
        )
        assert listed.keys() <= doubted.keys() if self.paper.sheet("red").has_rulings else listed == doubted, self.story
        after = self.do(publish, self.paper.round)
        assert preview.after == after.state, "2: the preview is what gets published"
        self.paper.publish()

    @move(5, lambda paper: paper.published and not paper.is_fought)
    def take_back(self, _team, _random):
        self.do(reopen, self.paper.round - 1, "Mistake")
        self.paper.take_back()

    @move(3, fought)
    def void(self, _team, _random):
        self.do(timetable.void_round, self.paper.round, "Spoilt")
        self.close_questions(lambda number, _where: number == self.paper.round)
        self.paper.void()

    # After the fight.

    def note_edit(self, team, before, lines):
        """Whether it counts at once depends on the clock, and is taken from the app."""
        amendments, sheet = self.game.sheet(team).amendments, self.paper.sheet(team)
        if len(amendments) == len(before.sheet(team).amendments):
            return None
        sheet.edits.append(edit := Edit(len(amendments), lines, "pending"))
        if amendments[-1].stands:
            sheet.apply(edit)
        else:
            self.open_questions[self.paper.round, team, edit.number] = team
        return edit

    @move(3, fought)
    def withdraw(self, team, random):
        if lines := self.paper.sheet(team).lines:
            player, before = random.choice(sorted(lines)), self.game
            self.do(reporting.report, self.paper.round, team, [player], by=team, works=None)
            self.note_edit(team, before, {player: None})

    @move(4, fought)
    def request_or_enter(self, team, random):
        lines, before = self.paper.sheet(team).lines, self.game
        if not lines:
            self.do(placing.save_placements, self.paper.round, team, [])
            self.note_edit(team, before, {})
            return
        player = random.choice(sorted(lines))
        card, street, _ = lines[player]
        moved = {player: (card, random.choice([each for each in STREETS if each != street]), None)}
        action, by = random.choice(((reporting.request_change, team), (placing.save_placements, "1")))
        self.do(action, self.paper.round, team, as_placements(lines | moved), by=by, works=None)
        self.note_edit(team, before, moved)

    @move(2, fought)
    def pick(self, team, random):
        before = self.game
        for line, targets in attention(before).pick_choices.items():
            if line.team == team and targets:
                number, target = self.paper.round, random.choice(targets)
                if random.random() < 0.3:
                    has_lapsed = line.player in before.sheet(team).lapsed
                    self.do(picks.undo_lapse if has_lapsed else picks.let_lapse, number, line.player, works=None)
                else:
                    self.do(picks.record_pick, number, line.player, target, by=team, works=None)
                    self.note_edit(team, before, {line.player: (line.card, line.street, target)})

    @move(7, fought)
    def rule_undo_or_redo(self, team, random):
        sheet = self.paper.sheet(team)
        if not sheet.edits:
            return
        edit = random.choice(sheet.edits)
        accept = random.random() < 0.6 if edit.status == "pending" else edit.status != "stands"
        works = edit.status != "stands" or sheet.can_undo(edit)
        self.do(rule_on, self.paper.round, team, edit.number, accept=accept, overrule=True, works=works)
        self.close_questions(lambda number, where: (number, *where) == (self.paper.round, team, edit.number))
        if accept:
            sheet.apply(edit)
        elif edit.status == "pending":
            edit.status = "refused"
        elif works:
            sheet.undo(edit)

    @move(6, fought)
    def give_a_sighting(self, team, random):
        """Often a false one. All that it may change by itself is to withdraw the squad's own people."""
        paper, before = self.paper, self.game
        if not (own := paper.sheet(team).lines):
            return
        witness = random.choice(sorted(own))
        street = own[witness][1]
        seen = {player for player, line in paper.lines.items() if line[1] == street}
        seen ^= {player for player in paper.lines if random.random() < 0.15}
        if random.random() < 0.3:
            if self.do(sightings.give_sighting, paper.round, street, seen, by="marshal", works=None):
                paper.sheet("red").watched[street] = seen
            return
        self.do(sightings.give_sighting, paper.round, street, seen, by=random.choice((team, witness)), works=None)
        left_out = {player: None for player, line in own.items() if line[1] == street and player not in seen}
        if edit := self.note_edit(team, before, left_out):
            edit.sighting = (street, seen)

    @move(3, fought)
    def settle_a_conflict(self, _team, random):
        paper, before = self.paper, self.game
        for conflict in attention(before).conflicts[:1]:
            street, lines = conflict.street, paper.lines
            stood = random.choice((conflict.counted, *conflict.others)).stood & lines.keys()
            self.do(settle_conflict, paper.round, street, stood)
            moved = {player: (lines[player][0], street, None) for player in stood if lines[player][1] != street}
            moved |= {player: None for player, line in lines.items() if line[1] == street and player not in stood}
            for team in TEAMS:
                self.note_edit(team, before, {key: line for key, line in moved.items() if key.startswith(team)})
            paper.sheet("red").has_rulings = True
            assert street not in [each.street for each in attention(self.game).conflicts], self.story

    @move(2, fought)
    def dispute(self, team, random):
        street, note = random.choice(STREETS), f"Dispute {next(self.keys)}"
        self.do(disputes.raise_dispute, self.paper.round, street, note, by=team)
        self.open_questions[self.paper.round, street, note] = team

    @move(3, fought)
    def give_a_verdict(self, team, random):
        if lines := self.paper.sheet(team).lines:
            player, before, verdict = random.choice(sorted(lines)), self.game, random.choice(list(Verdict))
            street = lines[player][1]
            self.do(disputes.settle_dispute, self.paper.round, street, [player], verdict)
            self.note_edit(team, before, {player: None} if verdict is Verdict.STRUCK else {})
            assert (player in as_lines(self.game.sheet(team).placements)) == (verdict is Verdict.COUNTED)
            self.close_questions(lambda number, where: (number, where[0]) == (self.paper.round, street))

    @move(2, lambda paper: paper.published)
    def answer_afterwards(self, _team, random):
        if waiting := [each for each in self.game.play.questions if each.answer is None]:
            asked = random.choice(waiting)
            self.do(let_result_stand, asked.id, "It stands")
            self.close_questions(lambda number, where: (number, *where) == key_of(asked))
            for edit in self.paper.sheet(asked.team, asked.round).edits if asked.request else ():
                edit.status = "refused" if edit.number == asked.number else edit.status

    def close_questions(self, is_closed):
        for key in [key for key in self.open_questions if is_closed(key[0], key[1:])]:
            self.answered[key] = self.open_questions.pop(key)

    # Corrections.

    @move(3)
    def adjust_points(self, team, random):
        points = random.choice((-2, -1, 1, 5))
        after = self.do(corrections.adjust_points, team, points, "Fair play")
        self.paper.adjustments[len(after.play.corrections)] = (team, points)

    @move(4)
    def set_an_owner_or_close(self, team, random):
        paper, street, number = self.paper, random.choice(STREETS), len(self.game.play.corrections) + 1
        owners, closed = paper.map()
        if random.random() < 0.25:
            after = self.do(corrections.close_street, street, "Roadworks", works=None)
            ruling = Ruling("close", paper.next_fight, street)
        else:
            team = random.choice((team, team, None))
            after = self.do(corrections.set_owner, street, team, "Mistake", works=street not in closed)
            assert not after or (len(after.play.corrections) >= number) == (owners.get(street) != team)
            ruling = Ruling("owner", paper.round, street, team)
        if after and len(after.play.corrections) >= number:
            self.rulings[number] = ruling
            paper.rulings.append(ruling)

    @move(3)
    def revert(self, _team, random):
        paper = self.paper
        standing = [*paper.adjustments, *(number for number, each in self.rulings.items() if not each.is_undone)]
        if not standing:
            return
        number = random.choice(standing)
        old = self.rulings.get(number)
        may_be_overtaken = old and old.kind == "owner" and old.round < paper.round
        if self.do(corrections.revert, number, "Wrong", works=None if may_be_overtaken else True) is None:
            return
        if old:
            since = paper.next_fight if old.kind == "close" else paper.round
            paper.rulings.append(Ruling(old.kind, max(since, old.round), old.street, undoes=old))
            old.is_undone = True
        else:
            del paper.adjustments[number]

    # The game's length, and the ceremony.

    @move(1.5, running)
    def end(self, _team, random):
        self.paper.ending, self.paper.last_round = random.random() < 0.8, self.paper.round - 1
        self.do(game_length.end_now, "Storm", as_last_round=self.paper.ending)

    @move(1.5, lambda paper: planning(paper) and paper.published)
    def end_and_publish_the_last_round_again(self, team, random):
        """By chance alone these three seldom follow each other on a map with points to top up."""
        for step in (self.end, self.take_back, self.publish):
            step(team, random)

    @move(5, lambda paper: paper.ending is not None)
    def carry_on(self, _team, _random):
        before, after = self.game.clock, self.do(game_length.carry_on).clock
        if self.paper.is_over or before.is_paused:
            assert after.next_fight_at - self.backend.now() >= 600, ("3: there is time to plan", self.story)
        else:
            assert after == before, ("a clock that runs again keeps its announced time", self.story)
        self.paper.ending, self.paper.revealed = None, set()

    @move(1, running)
    def set_the_length(self, _team, random):
        paper, rounds = self.paper, self.paper.round + random.randrange(3)
        self.do(game_length.set_length, rounds, {})
        if rounds != (paper.rounds if paper.ending is None else paper.last_round):
            paper.revealed = set()
        paper.rounds, paper.ending = rounds, None

    @move(5, lambda paper: paper.is_over and paper.hidden())
    def reveal_a_place(self, _team, _random):
        scores = {team: self.paper.scores()[team] for team in self.paper.hidden()}
        self.do(ceremony.reveal_place, self.game.play.revealed + 1)
        self.paper.revealed |= {team for team, score in scores.items() if score == min(scores.values())}

    # People.

    @move(5, running)
    def change_people(self, team, random):
        paper, name = self.paper, random.choice(sorted(self.paper.children))
        player, choice = paper.children[name], random.random()
        newest = f"{team}/{len(self.game.team(team).players) + 1}"
        if name in paper.left:
            self.do(people.bring_back, player)
            paper.left.remove(name)
        elif choice < 0.2:
            self.do(people.add_player, team, f"Newcomer {newest}")
            paper.children[f"Newcomer {newest}"] = newest
        elif choice < 0.5:
            self.do(people.remove_player, player)
            paper.left.add(name)
            paper.sheet(player.split("/")[0], paper.next_fight).plan.pop(player, None)
        elif not player.startswith(team):
            self.do(people.move_player, player, team)
            paper.children[name] = newest
            paper.sheet(player.split("/")[0], paper.next_fight).plan.pop(player, None)

    @move(2)
    def call_the_roll(self, team, random):
        paper = self.paper
        if paper.ticked is None:
            self.do(safety.start_roll_call)
            paper.ticked = set()
        for name, player in paper.children.items():
            if player in paper.members(team) and random.random() < 0.3:
                self.do(safety.mark_present, [player], by=team)
                paper.ticked.add(name)

    @move()
    def announce(self, _team, random):
        self.paper.announcements.append(random.choice(("Soup", "Come back")))
        self.do(announcements.announce, self.paper.announcements[-1])

    # The laptop.

    @move()
    def restart(self, _team, _random):
        self.backend = replace(self.backend, _parts={})

    @move(0.7)
    def move_to_another_laptop(self, _team, _random):
        file = read_game_file(export_game(self.backend, self.id, owner=None).to_bytes())
        import_game(self.backend, file, Arrival(None, replace=True))

    @move(1.5)
    def read_the_log_and_look_for_children(self, _team, _random):
        paper, ran = self.paper, {}
        for line in read_log(self.backend, self.id):
            if line.was_sealed:
                ran.setdefault((line.round, line.team), as_lines(line.placements))
        for (number, team), sheet in paper.sheets.items():
            if sheet.plan and number < paper.next_fight:
                # People who have left since the save are on no plan any more.
                assert sheet.plan.items() <= ran[number, team].items(), "9: the log says which plan ran"
        found = safety.look_for_players(self.call())
        sent = {each.player.id: each.sent for team in found.values() for each in team}
        for player in paper.lines:
            assert sent[self.game.current_id(player)], "4: whoever was sent out is looked for"

    @invariant()
    def the_app_agrees_with_the_paper(self):
        game, paper, story = self.game, self.paper, self.story
        assert (game.round, game.clock.sealed, game.is_finished) == (paper.round, paper.is_fought, paper.is_over), story
        assert (game.state.owners, game.play.closed) == paper.map(), story
        assert game.state.scores == paper.scores(), story
        assert {
            player: line for team in TEAMS for player, line in as_lines(game.sheet(team).placements).items()
        } == paper.lines, story
        assert ceremony.hidden_scores(game) == paper.hidden(), story
        assert [each.text for each in game.play.announcements] == paper.announcements, story
        self.check_heads(game)
        self.check_questions(game)

    def check_heads(self, game):
        paper = self.paper
        for team in game.teams:
            assert sorted(player.id for player in team.players_in(game.next_unfought)) == paper.members(team.id), (
                self.story
            )
        out = [player for team in TEAMS for player in safety.people_out(game, team)]
        names = [player.name for player in out]
        assert len(set(names)) == len(names) and set(names) >= paper.children.keys() - paper.left, self.story
        assert {game.current_id(player) for player in paper.lines} <= {player.id for player in out}, self.story
        if paper.ticked is not None:
            assert {player.name for player in out if player.id in game.play.roll_call.present} == paper.ticked & set(
                names
            ), self.story

    def check_questions(self, game):
        """6: the desk has those that are open, and each team the answers to its own."""
        seen = {}
        for each in game.play.disputes:
            seen[game.round, each.street, each.note] = each.verdict
        for team in TEAMS:
            for number, each in enumerate(game.sheet(team).amendments, 1):
                seen[game.round, team, number] = None if each.status == "pending" else each.status
        waiting = {key for key, answer in seen.items() if answer is None}
        waiting |= {key_of(each) for each in game.play.questions if each.answer is None}
        assert waiting == self.open_questions.keys(), self.story
        told = {key for key, answer in seen.items() if answer}
        told |= {key_of(each) for team in TEAMS for each in questions_of(game, team) if each.answer}
        assert self.answered.keys() <= told, self.story


def key_of(question):
    where = (question.dispute.street, question.note) if question.dispute else (question.team, question.number)
    return (question.round, *where)


@mark.database("sqlite")
def test_mishaps_in_any_order(tmp_path):
    clock = FakeClock()
    backend = replace(open_backend(Settings(data_dir=tmp_path)), now=clock, steady=clock.steady, backup_dir=None)
    games = []

    @seed(int(os.environ.get("SEED", 1)))
    def day():
        games.append(None)
        return Day(backend)

    wanted = int(os.environ.get("GAMES", 80))
    try:
        run_state_machine_as_test(day, settings=settings(max_examples=wanted, stateful_step_count=50))
    finally:
        backend.database.close()
    assert len(games) >= wanted
