"""Plays one game, and sets what the table made of it beside what really happened."""

import random
from collections import Counter

import numpy as np

from kiosk.referee.hypotheses import go_of
from kiosk.rules.events import Throw, line_up
from kiosk.rules.options import Rules
from kiosk.table.announcements import Asked, Withdrawn
from tests.driven_table import make_table
from tests.soak.players import Players
from vision.simulator.tabletop import Tabletop
from vision.simulator.tray import Tray

VERDICTS = (
    "right",
    "right but marked",
    "wrong and marked",
    "wrong after a question",
    "silently wrong",
    "stuck",
)
FOR_FIVE = {"classic": Rules(), "who-buys": Rules(format="who-buys", throws="leader")}
_PATIENCE_SECONDS = 20
_MOST_FRESH_STARTS = 4


class Log:
    """Counts each throw as followed unaided, or else under each trouble that it gave."""

    def __init__(self, table):
        self.tally, self.story, self.first_wrong = Counter(), [], None
        self._open = []
        """For each question that nobody has answered, the turns that it bears on."""
        self._table, self._mishaps, self._out_of_step = table, [], {}
        self._asked, self._withdrawn = table.record(Asked), table.record(Withdrawn)
        table.inbox.listen(self._hear)

    def _hear(self, announcement):
        if isinstance(announcement, Asked):
            ask = announcement.ask
            self.story.append(f"ASK {ask.problem.name} {ask.guess}")
            self._open.append({ask.go, go_of(announcement.state)} if ask.replies else set())
        elif isinstance(announcement, Withdrawn):
            self.story.append(f"WITHDRAWN {len(announcement.steps)}")

    def answered(self, reply):
        self.story.append(reply.name)
        self._open.pop()

    def was_asked_in_vain(self, go):
        """About that turn, or one since which the screen has not been in step."""
        is_asked = any(go in turns for turns in self._open)
        return is_asked or (self._out_of_step.get(go - 1) and self.was_asked_in_vain(go - 1))

    def note(self, mishap):
        self._mishaps.append(mishap)
        self.story.append(mishap)
        self.tally[f"  {mishap}"] += 1

    def thrown(self, go, seat, faces):
        kind = "mishap" if self._mishaps else "clean"
        last = next((s for s in reversed(self._table.game.steps) if s.thrower == seat), None)
        shown = last and isinstance(last.move, Throw) and last.move.faces == faces
        self._out_of_step[go] = not shown
        ways = {"asked": self._asked, "withdrawn": self._withdrawn, "not followed": not shown}
        applying = [way for way, applies in ways.items() if applies] or ["unaided"]
        self.tally.update(f"{kind} {way}" for way in ("throws", *applying))
        self.tally[f"{kind} questions"] += len(self._asked)
        dice = "".join(map(str, faces))
        self.story.append(f"[turn {go}, seat {seat}: {dice}{'' if shown else ' NOT SHOWN'}]")
        for seen in (self._mishaps, self._asked, self._withdrawn):
            seen.clear()


def _turns(state):
    scores = [(score.seat, score.points) for score in state.scores]
    return [(opening.seat, opening.face) for opening in state.openings] + scores


def _verdict(table, truth, log, since):
    """Goes by the first turn that is wrong, as all later ones may follow from it."""
    shown, real, openings = _turns(table.state), _turns(truth), len(table.state.openings)
    turns = range(since, max(len(shown), len(real)))
    wrong = next((go for go in turns if shown[go : go + 1] != real[go : go + 1]), None)
    log.first_wrong = wrong if log.first_wrong is None else log.first_wrong
    if wrong is None:
        return "right but marked" if table.game.unknown else "right"
    if wrong - openings in table.game.unknown:
        return "wrong and marked"
    return "wrong after a question" if log.was_asked_in_vain(wrong) else "silently wrong"


def _wait_for_the_table(players):
    """With nothing to do but watch the screen, people do answer it."""
    table = players.table
    for _ in range(_PATIENCE_SECONDS):
        if go_of(table.state) >= go_of(players.truth):
            return
        players.say_the_turn_is_over()
        players.pause(1)


def _let_the_computer_play(players):
    for _ in range(_PATIENCE_SECONDS * 3):
        if players.table.state.computer_to_play:
            players.pause(1)


def _watch_the_computer(players):
    table, before = players.table, go_of(players.truth)
    _let_the_computer_play(players)
    for step in table.game.steps:
        if go_of(step.before) >= before and players.truth.computer_to_play:
            if not step.before.computer_to_play:
                return
            players.truth = players.truth.after(step.move)


def _play_while_in_step(players):
    """Or until they notice that they are not, as the table does not do what they wait for."""
    while not players.truth.over:
        if players.truth.person_to_play:
            players.play_turn()
            continue
        _wait_for_the_table(players)
        _watch_the_computer(players)
        if players.truth.computer_to_play:
            return
    _wait_for_the_table(players)
    _let_the_computer_play(players)


def play_game(seed, eyes, mishaps=1.0, attention=0.7, rounds=5, listener=None, game=None):
    """Gives the verdict on the game, and its log. `game` is one of `FOR_FIVE`, or else any."""
    rng = random.Random(f"table {seed}")
    top = Tabletop(np.random.default_rng(seed), Tray.floor, Tray.die_size)
    sensor = eyes(top, seed)
    table = make_table(sensor=sensor, seed=seed, one_game=True)
    table.tick(0)
    if listener:
        table.inbox.listen(listener)
    rules = Rules(
        rounds=rounds,
        cargo_reroll=rng.choice(["both", "both", "both", "either"]),
        first=rng.choice(["seat", "seat", "roll"]),
    )
    seats = rng.choice([line_up(2), line_up(2), line_up(1, 1), line_up(3)])
    table.start(line_up(5) if game else seats, 0, FOR_FIVE.get(game, rules))
    log = Log(table)
    players = Players(seed, top, sensor, table, log, mishaps, attention)
    players.pause(1)
    verdicts, since = [], 0
    for _ in range(_MOST_FRESH_STARTS):
        _play_while_in_step(players)
        verdicts.append(_verdict(table, players.truth, log, since))
        if table.state.over:
            return max(verdicts, key=VERDICTS.index), log
        # The screen says that it is someone's turn, so they play it.
        players.truth, since = table.state, go_of(table.state)
    return "stuck", log
