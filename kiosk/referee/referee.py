"""Keeps the likeliest hypotheses as the tray changes, and says how the game must follow."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from kiosk.referee.bursts import Burst, TrayLog, ids_of
from kiosk.referee.chances import CERTAIN
from kiosk.referee.explanations import LEAST_SHARE, explanations
from kiosk.referee.hypotheses import Doubt, Entry, Hypothesis, TurnMove, go_of
from kiosk.referee.questions import INTERRUPTION, Ask, Reply, agreeing, is_in_doubt, question
from kiosk.rules.events import Source
from kiosk.rules.state import State
from kiosk.rules.turn import DICE
from vision.tracker.landings import TrayState

Beam = tuple[Hypothesis, ...]
"""The one to show comes first. Their chances sum to one."""

_MOST_HYPOTHESES = 16
_WITHDRAWING_ODDS = 1.5  # what is shown stays until a rival is this much likelier
_WORTH_A_WAIT = 0.005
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


def _likeliest(hypotheses: Iterable[Hypothesis], shown: Hypothesis, burst: int) -> Beam:
    """Those that tell the same story are added together, as are those that show the same game."""
    stories: dict[object, Hypothesis] = {}
    for each in sorted(hypotheses, key=lambda each: -each.chance.p):
        story = each.played, each.entries[-1:], each.part, each.slips, each.was_dropped
        known = stories.get(story)
        stories[story] = replace(known, chance=known.chance + each.chance) if known else each
    kept = sorted(stories.values(), key=lambda each: -each.chance.p)[:_MOST_HYPOTHESES]
    kept = [each for each in kept if each.chance.p >= kept[0].chance.p * LEAST_SHARE]
    games: dict[object, float] = {}
    for each in kept:
        keeps_what_is_shown = each.played in (shown.played, (*shown.played, each.entry_for(burst)))
        weight = each.chance.p * (_WITHDRAWING_ODDS if keeps_what_is_shown else 1)
        games[each.played] = games.get(each.played, 0) + weight
    # A die that the camera missed is not made up until a later throw or an answer calls for it.
    best = max(kept, key=lambda each: (not each.awaits_support, games[each.played]))
    total = sum(each.chance.p for each in kept)
    return tuple(each.times(1 / total) for each in (best, *(e for e in kept if e is not best)))


def _why(withdrawn: Entry, hypothesis: Hypothesis) -> Retraction:
    entry = hypothesis.entry_for(withdrawn.burst)
    if entry is None:
        return Retraction.HANDLING
    if entry.counts:
        same = entry.faces == withdrawn.faces
        return Retraction.OTHER_SEAT if same or entry.go != withdrawn.go else Retraction.MISREAD
    problem = entry.remark and entry.remark.problem
    if problem is Doubt.FOURTH_THROW:
        return Retraction.FOURTH_THROW
    return Retraction.PART if problem is Doubt.TOO_FEW else Retraction.BROKEN_RULE


def _moves(entries: Iterable[Entry]) -> list[tuple[TurnMove, Entry]]:
    return [(move, entry) for entry in entries for move in entry.moves]


@dataclass(frozen=True)
class Referee:
    """Every method gives the referee to use from then on."""

    source: Source
    shown: Hypothesis
    """The hypothesis that the game now matches."""
    beam: Beam
    before: Beam
    """The hypotheses as they stood before the latest burst, which may yet grow or be read again."""
    log: TrayLog = field(default_factory=TrayLog)
    weighed: Burst | None = None
    """The latest burst, as it was when the beam was made."""
    closed: int = 0
    """Bursts up to this number are not read again, nor asked about."""
    unseen: int | None = None
    """The number of the latest burst that came while the camera was away."""
    marked: frozenset[int] = frozenset()
    queried: frozenset[int] = frozenset()
    """The turns, by `go_of`, about which a question was put."""
    question: Ask | None = None
    ask: Ask | None = None
    """The question, once it is time to put it."""

    @classmethod
    def begin(cls, state: State, source: Source) -> "Referee":
        hypothesis = Hypothesis(state)
        return cls(source, hypothesis, (hypothesis,), (hypothesis,))

    @property
    def is_undecided(self) -> bool:
        """Whether dice have landed about which it has yet to speak."""
        unspoken = self.question != self.ask or self.shown is not self.beam[0]
        return self._unweighed is not None or unspoken

    @property
    def may_expect_dice(self) -> bool:
        """Whether a person may well have a throw to come, whatever the game shows."""
        waiting = (each.chance.p for each in self.beam if each.state.person_to_play)
        return sum(waiting) > _WORTH_A_WAIT

    @property
    def tray_is_cleared(self) -> bool:
        """Whether none of this turn's dice is left."""
        tray, part = self.log.tray, self.shown.part
        own = self.shown.in_play | {each.id for each in (part.dice + part.awaited if part else ())}
        return bool(tray and not any(each.id in own for each in tray.dice))

    @property
    def tray_already_weighed(self) -> TrayState | None:
        """Without any dice that it has still to make up its mind about."""
        tray, new = self.log.tray, ids_of(self._unweighed.dice if self._unweighed else ())
        return tray and replace(tray, dice=tuple(each for each in tray.dice if each.id not in new))

    @property
    def _unweighed(self) -> Burst | None:
        burst = self.log.burst
        return burst if burst and burst is not self.weighed and burst.number > self.closed else None

    def doubts(self, turn: int) -> bool:
        """Whether a turn that is over, or whose cargo is waiting, must be marked."""
        is_known = turn < len(self.beam[0].standing.scores)
        return not is_known or is_in_doubt(
            self.beam, turn, turn + len(self.shown.state.openings) in self.queried
        )

    def restarted(self, state: State, new_game: bool = False) -> "Referee":
        """The game has moved on by other means, so all that the tray has shown is in the past."""
        shown, tray = self.shown, self.log.tray
        latest = self.log.burst.dice if self.log.burst and self.question else ()  # just entered
        lying = {each.id for each in tray.dice} if tray else set()
        in_play = frozenset(lying & (shown.in_play | {each.id for each in latest}))
        hypothesis = Hypothesis(
            state, in_play=in_play, loose=shown.loose, habits=shown.habits, last_arm=shown.last_arm
        )
        if new_game:
            hypothesis = Hypothesis(state)
        beam = (hypothesis,)
        return Referee(self.source, hypothesis, beam, beam, self.log, closed=self.log.bursts)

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
            referee = self._weighing()._moving_on()
        referee = replace(referee, log=log)
        if (burst := referee._unweighed) and burst.may_grow(tray, self.shown.in_play):
            return referee, Decision()
        referee = referee._weighing()
        asked, waiting = referee.ask, referee.question
        if waiting != asked:
            is_time = log.has_settled or (waiting and asked and waiting.repeats(asked))
            referee = replace(referee, ask=waiting if is_time else None)
        if referee.ask and referee.ask.go not in referee.queried:
            referee = replace(referee, queried=referee.queried | {referee.ask.go})
        shown, decision = referee._showing_the_best()
        if decision.withdrawn and log.burst and not log.burst.is_surely_whole(tray):
            return referee, Decision()
        return shown, decision

    def answered(self, reply: Reply) -> tuple["Referee", Decision]:
        if not (self.ask and reply in self.ask.replies):
            return self, Decision()
        beam = _likeliest(
            agreeing(self.beam, self.ask, reply) or self.before, self.shown, self.ask.burst
        )
        closed = self.weighed.number if self.weighed else self.log.bursts - 1
        referee = replace(self, beam=beam, before=beam, closed=closed, question=None, ask=None)
        return referee._showing_the_best()

    def _weighing(self) -> "Referee":
        if not (burst := self._unweighed):
            return self
        found = explanations(self.before, burst, self.source)
        beam = _likeliest(found or self.before, self.shown, burst.number)

        def is_uncounted(hypothesis: Hypothesis) -> bool:
            return not ((entry := hypothesis.entry_for(burst.number)) and entry.moves)

        # However unlikely, "Not a throw" must leave a hypothesis standing.
        if not any(map(is_uncounted, beam)) and (spares := list(filter(is_uncounted, found))):
            spare = max(spares, key=lambda each: each.chance.p)
            beam = (*beam, replace(spare, chance=CERTAIN * (LEAST_SHARE / 10)))
        unseen = burst.number if burst.away else self.unseen
        ask = question(beam, self.closed, unseen)
        return replace(self, beam=beam, weighed=burst, unseen=unseen, question=ask)

    def _moving_on(self) -> "Referee":
        """Turns before the previous one are final, so hypotheses that differ about them go."""
        # While a likely rival is a turn behind, the previous turn is the one before its own.
        go, oldest = go_of(self.shown.state), self.log.bursts - _REMEMBERED_BURSTS
        behind = sum(each.chance.p for each in self.beam if go_of(each.state) < go)
        horizon = go - 1 - (behind > INTERRUPTION)
        if not self.shown.state.scores:  # the throws for first count as part of the first turn
            horizon = 0

        def final(hypothesis: Hypothesis) -> list[Entry]:
            return [entry for entry in hypothesis.played if entry.go < horizon]

        def shortened(hypothesis: Hypothesis) -> Hypothesis:
            recent = (
                e for e in hypothesis.entries if e.go >= horizon and (e.moves or e.burst > oldest)
            )
            return replace(hypothesis, entries=tuple(recent))

        agreed, shown = final(self.shown), shortened(self.shown)
        agreeing = (each for each in self.beam if final(each) == agreed)
        beam = tuple(shown if each is self.shown else shortened(each) for each in agreeing) or (
            shown,
        )
        return replace(self, shown=shown, beam=beam, before=beam, weighed=None)

    def _unknown_turns(self) -> frozenset[int]:
        scores = len(self.beam[0].state.scores)
        # The rivals about older turns have been dropped, so nothing can lift their marks.
        final = min(len(self.shown.state.scores), scores) - 1
        doubted = (go for go in range(max(final, 0), scores) if self.doubts(go))
        return frozenset(go for go in self.marked if go < final).union(doubted)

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
