"""Keeps the cheapest accounts as the tray changes, and says how the game must change to match."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from kiosk.referee import costs
from kiosk.referee.accounts import Account, Doubt, Entry, TurnMove, go_of
from kiosk.referee.bursts import Burst, TrayLog, faces_of
from kiosk.referee.questions import Ask, Reply, agreeing, question, rivals_in
from kiosk.referee.readings import readings
from kiosk.rules.events import Source
from kiosk.rules.state import State
from kiosk.rules.turn import DICE, Turn
from vision.tracker.landings import TrayState

Beam = tuple[Account, ...]
"""In order of cost."""

_MOST_ACCOUNTS = 16
_REMEMBERED_BURSTS = 60  # dice that are fiddled with all evening must not fill the memory


class Retraction(Enum):
    """Why a throw that was shown no longer stands as it did."""

    HANDLING = auto()
    PART = auto()
    FOURTH_THROW = auto()
    BROKEN_RULE = auto()
    OTHER_SEAT = auto()
    MISREAD = auto()


class Decision(NamedTuple):
    withdrawn: int = 0
    """How many of the game's latest moves to take back first."""
    why: Retraction | None = None
    moves: tuple[tuple[TurnMove, float], ...] = ()
    """Each with the time at which its dice came to rest."""
    marks: tuple[tuple[int, bool], ...] = ()
    """Turns, by their place among the scores, and whether each is now unknown."""
    out_of_turn: bool = False
    """Whether five dice were thrown when no person was to play."""


def _cheapest(accounts: Iterable[Account], shown: tuple[Entry, ...]) -> Beam:
    """One for each story."""

    def rank(account: Account) -> float:
        return account.cost + costs.WITHDRAWING * (account.played[: len(shown)] != shown)

    ordered = sorted(accounts, key=rank)
    stories: dict[object, Account] = {}
    for each in ordered:
        if each.cost - ordered[0].cost > costs.DROPPED_FROM_BEAM or len(stories) == _MOST_ACCOUNTS:
            break
        stories.setdefault((each.played, each.entries[-1:], each.part, each.slips), each)
    return tuple(stories.values())


def _why(withdrawn: Entry, account: Account) -> Retraction:
    entry = account.entry_for(withdrawn.burst)
    if entry is None:
        return Retraction.HANDLING
    if entry.counts:
        same = entry.faces == withdrawn.faces
        return Retraction.OTHER_SEAT if same or entry.go != withdrawn.go else Retraction.MISREAD
    problem = entry.remark and entry.remark.problem
    if problem is Doubt.FOURTH_THROW:
        return Retraction.FOURTH_THROW
    return Retraction.PART if problem is Doubt.TOO_FEW else Retraction.BROKEN_RULE


def _was_given_up(turn: Turn) -> bool:
    return bool(turn.throws_left and not turn.has_crew)


def _disputes(rival: State, best: State, go: int) -> bool:
    if go < len(rival.scores):
        return rival.scores[go].points != best.scores[go].points
    # The rival has that turn going on, and there may be no more dice to show who is right.
    return not (best.person_to_play or rival.cargo_waiting)


def _moves(entries: Iterable[Entry]) -> list[tuple[TurnMove, Entry]]:
    return [(move, entry) for entry in entries for move in entry.moves]


@dataclass(frozen=True)
class Referee:
    """Every method gives the referee to use from then on."""

    source: Source
    shown: Account
    """The account that the game now matches."""
    beam: Beam
    before: Beam
    """The accounts as they stood before the latest burst, which may yet grow or be read again."""
    log: TrayLog = field(default_factory=TrayLog)
    weighed: Burst | None = None
    """The latest burst, as it was when the beam was made."""
    closed: int = 0
    """Bursts up to this number are not read again, nor asked about."""
    unseen: int | None = None
    """The number of the latest burst that came while the camera was away."""
    margin: float = costs.CLOSE
    """Accounts within this of the best are its rivals."""
    margin_before: float = costs.CLOSE
    marked: frozenset[int] = frozenset()
    question: Ask | None = None
    ask: Ask | None = None
    """The question, once it is time to put it."""

    @classmethod
    def begin(cls, state: State, source: Source) -> "Referee":
        account = Account(state)
        return cls(source, account, (account,), (account,))

    @property
    def is_undecided(self) -> bool:
        """Whether dice have landed about which it has yet to speak."""
        unspoken = self.question != self.ask or self.shown is not self.beam[0]
        return self._unweighed is not None or unspoken

    @property
    def tray_is_cleared(self) -> bool:
        """Whether none of this turn's dice is left."""
        tray, part = self.log.tray, self.shown.part
        own = self.shown.in_play | {each.id for each in (part.dice + part.awaited if part else ())}
        return bool(tray and not any(each.id in own for each in tray.dice))

    @property
    def _unweighed(self) -> Burst | None:
        burst = self.log.burst
        return burst if burst and burst is not self.weighed and burst.number > self.closed else None

    def restarted(self, state: State, new_game: bool = False) -> "Referee":
        """The game has moved on by other means, so all that the tray has shown is in the past."""
        shown, tray = self.shown, self.log.tray
        latest = self.log.burst.dice if self.log.burst and self.question else ()  # just entered
        lying = {each.id for each in tray.dice} if tray else set()
        in_play = frozenset(lying & (shown.in_play | {each.id for each in latest}))
        account = Account(state, in_play=in_play, habits=shown.habits, last_arm=shown.last_arm)
        if new_game and state.players != shown.state.players:
            account = Account(state)
        beam = (account,)
        return Referee(self.source, account, beam, beam, self.log, closed=self.log.bursts)

    def reseated(self, state: State, new_game: bool = False) -> "Referee":
        """As `restarted`, but dice that have not been counted are weighed again."""
        fresh = self.restarted(state, new_game)
        entry = self.shown.entry_for(self.log.bursts)
        if self.log.bursts <= self.closed or (entry and entry.moves):
            return fresh
        agreeing = (each for each in self.before if each.played == self.shown.played)
        part = next((each.part for each in agreeing), None)
        start = replace(fresh.shown, part=part if part and not part.ending else None)
        return replace(fresh, beam=(start,), before=(start,), closed=self.log.bursts - 1)

    def asking_again(self) -> "Referee":
        """After `reseated`, so that an open question does not leave the screen for a moment."""
        referee = self._weighing()
        return replace(referee, ask=referee.question)

    def only_noting(self, tray: TrayState) -> "Referee":
        return replace(self, log=self.log.after(tray)).restarted(self.shown.state)

    def seen(self, tray: TrayState) -> tuple["Referee", Decision]:
        referee, log = self, self.log.after(tray)
        if log.bursts != self.log.bursts or (self.log.burst and not log.burst):
            referee = self._weighing()
            before, margin = referee._still_open(), referee.margin
            referee = replace(referee, before=before, margin_before=margin, weighed=None)
        referee = replace(referee, log=log)
        if (burst := referee._unweighed) and burst.may_grow(tray):
            return referee, Decision()
        referee = referee._weighing()
        asked, waiting = referee.ask, referee.question
        if waiting != asked:
            is_time = log.has_settled or (waiting and asked and waiting.repeats(asked))
            referee = replace(referee, ask=waiting if is_time else None)
        shown, decision = referee._showing_the_best()
        if decision.withdrawn and log.burst and not log.burst.is_surely_whole(tray):
            return referee, Decision()
        return shown, decision

    def answered(self, reply: Reply) -> tuple["Referee", Decision]:
        if not (self.ask and reply in self.ask.replies):
            return self, Decision()
        beam = tuple(agreeing(self.beam, self.ask, reply)) or self.before
        closed = self.weighed.number if self.weighed else self.log.bursts - 1
        referee = replace(self, beam=beam, before=beam, closed=closed, question=None, ask=None)
        return referee._showing_the_best()

    def _weighing(self) -> "Referee":
        if not (burst := self._unweighed):
            return self
        accounts: list[Account] = []
        for account in self.before:
            least = min((each.cost for each in accounts), default=float("inf"))
            accounts += readings(account, burst, self.source, least + costs.DROPPED_FROM_BEAM)
        beam = _cheapest(accounts, self.shown.played) or self.before
        uncounted = (
            each
            for each in sorted(accounts, key=lambda each: each.cost)
            if not ((entry := each.entry_for(burst.number)) and entry.moves)
        )
        # However unlikely, "Not a throw" must leave an account standing.
        if (spare := next(uncounted, None)) and not any(spare is each for each in beam):
            beam = (*beam, spare)
        unseen = burst.number if burst.is_found else self.unseen
        margin = self._margin_for(beam, burst)
        ask = question(beam, self.closed, unseen, margin)
        return replace(self, beam=beam, weighed=burst, unseen=unseen, margin=margin, question=ask)

    def _margin_for(self, beam: Beam, burst: Burst) -> float:
        is_ignored = not beam[0].entry_for(burst.number)
        if is_ignored and burst.is_found:
            has_changed = faces_of(burst.dice) != burst.just_lifted
            return costs.CLOSE_IF_UNSEEN if has_changed else costs.CLOSE
        surprise = beam[0].cost - self.before[0].cost - costs.NEW_FACE * len(burst.dice)
        widening = min(max(surprise - costs.UNSURPRISING, 0), costs.MOST_SURPRISE)
        margin = costs.CLOSE + costs.CLOSE_PER_SURPRISE * widening
        if is_ignored and len(burst.dice) > 1:
            margin = max(margin, costs.CLOSE_IF_IGNORED)
        if any(each.entry_for(burst.number) for each in rivals_in(beam, margin)):
            return margin
        return self.margin_before  # so that a question outlasts mere handling

    def _still_open(self) -> Beam:
        """Turns before the previous one are final, so accounts that differ about them go."""
        horizon = go_of(self.shown.state) - 1

        def final(account: Account) -> list[Entry]:
            return [entry for entry in account.played if entry.go < horizon]

        oldest, agreed = self.log.bursts - _REMEMBERED_BURSTS, final(self.shown)
        return tuple(
            replace(each, entries=tuple(e for e in each.entries if e.moves or e.burst > oldest))
            for each in self.beam
            if final(each) == agreed
        ) or (self.shown,)

    def _unknown_turns(self) -> frozenset[int]:
        """Those that the best account lost, or that a close rival scores otherwise.

        To lift a mark, or to believe that a turn was given up, the rival must be very unlikely.
        """
        best, margin = self.beam[0], max(self.margin, costs.DISPUTED)
        scores = best.state.scores
        recent = range(max(len(scores) - 2, 0), len(scores))
        given_up = {go for go in recent if _was_given_up(scores[go].turn)}
        suspect = self.marked | given_up
        disputed = {
            go
            for go in recent
            for each in rivals_in(self.beam, costs.OFFERED if go in suspect else margin)
            if _disputes(each.state, best.state, go)
        }
        # The rivals about older turns have been dropped, so nothing can lift their marks.
        final = min(len(self.shown.state.scores), len(scores)) - 1
        return frozenset(go for go in self.marked if go < final) | best.unknown | disputed

    def _showing_the_best(self) -> tuple["Referee", Decision]:
        best = self.beam[0]
        if best is self.shown:
            return self, Decision()
        old, new = _moves(self.shown.played), _moves(best.played)
        same = 0
        while same < min(len(old), len(new)) and _is_same(old[same], new[same]):
            same += 1
        marked = self._unknown_turns()
        latest = best.entries[-1] if best.entries and best.entries != self.shown.entries else None
        return replace(self, shown=best, marked=marked), Decision(
            len(old) - same,
            _why(old[same][1], best) if old[same:] else None,
            tuple((move, entry.rested) for move, entry in new[same:]),
            tuple((go, go in marked) for go in sorted(marked | self.marked)),
            bool(latest and latest.is_stray and not latest.moves and len(latest.faces) == DICE),
        )


def _is_same(one: tuple[TurnMove, Entry], other: tuple[TurnMove, Entry]) -> bool:
    return (one[0], one[1].burst) == (other[0], other[1].burst)
