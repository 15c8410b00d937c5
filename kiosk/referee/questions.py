"""Whether the hypotheses call for a question or a mark, and which each answer leaves standing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from kiosk.referee.hypotheses import Doubt, Entry, Hypothesis, Remark, go_of
from kiosk.rules.contest import Stage
from kiosk.rules.events import Pass
from kiosk.rules.turn import Faces
from vision.dice import Problem
from vision.tracker.landings import Blindness

INTERRUPTION = 0.055
"""The one rule: the table speaks up when the chance of a wrong score is more than this."""
_WORTH_A_MARK = 0.08
"""Higher, as a mark stays on the scoreboard and no press takes it away."""
_ONCE_ASKED = 0.5
"""Players who were asked about a turn have agreed to a score, unless it is probably wrong."""
_NEVER_SETTLED = 0.2
"""The chance that later throws fail to decide between two hypotheses that expect different ones."""
_WORTH_A_BUTTON = 0.002
"""Once there is a question, an answer with this chance of being true is offered."""
_LOST_UNNOTICED = 0.006
"""The chance that a turn is over although its throws, as the table counts them, are not."""
Beam = Sequence[Hypothesis]
"""The one to show comes first. Their chances sum to one."""


class Reply(Enum):
    MY_THROW = auto()
    NOT_A_THROW = auto()
    NEXT_PLAYER = auto()


@dataclass(frozen=True)
class Ask:
    problem: Doubt | Problem | Blindness
    numbers: tuple[int, ...] = ()
    """As the comments in Doubt say."""
    guess: Faces = ()
    """The best reading of the dice in question."""
    counted: bool = False
    """Whether the game, as it is shown, has counted them."""
    replies: tuple[Reply, ...] = ()
    seat: int = 0
    """Whose throw MY_THROW would make it."""
    go: int = 0
    burst: int = 0

    def repeats(self, other: "Ask") -> bool:
        return (self.problem, self.burst) == (other.problem, other.burst)


def _spoken(hypothesis: Hypothesis, burst: int) -> Entry | None:
    """Dice that were thrown out of turn are in nobody's turn, unless they cut one short."""
    entry = hypothesis.entry_for(burst)
    return None if entry and entry.is_stray and Pass() not in entry.moves else entry


def _verdict(entry: Entry | None) -> object:
    """How the turn before ended makes no difference to a throw that counts."""
    return entry and (entry.go, entry.moves[entry.counts and entry.moves[0] == Pass() :])


def _lasting(best: Hypothesis, rival: Hypothesis) -> float:
    """The chance that a difference between the two outlasts the throws to come."""
    return _NEVER_SETTLED if rival.expects and best.expects != rival.expects else 1


def _harm(best: Hypothesis, rival: Hypothesis, burst: int) -> float:
    """The chance that a score ends up wrong if nothing is said, given that the rival is true."""
    shown, other = _spoken(best, burst), _spoken(rival, burst)
    if other and other.needs_telling and shown and shown.needs_telling:
        return 1
    if rival.awaits_a_nudge and shown and shown.counts:
        return 0
    if other and other.needs_telling and not (other.moves or rival.state.cargo_waiting):
        return _lasting(best, rival) if best.expects else 1
    if rival.state.cargo_waiting and other and not other.moves and not (shown and shown.moves):
        return 0  # the cargo stands in both
    if _verdict(shown) == _verdict(other) or best.outcome == rival.outcome:
        return 0
    is_a_misreading = shown and other and shown.counts and other.counts and shown.go == other.go
    if is_a_misreading:  # unless a banked die was knocked over, which shows when it is put right
        return _NEVER_SETTLED if rival.is_tidying and rival.to_bank else 1
    # Once a turn has been cut short, or not, the throws that follow fit either story.
    return 1 if shown and shown.counts and Pass() in shown.moves else _lasting(best, rival)


def _remark(shown: Entry | None, rival: Entry | None, unseen: bool) -> Remark:
    """`rival` is the other reading of the same burst that is likeliest to do harm."""
    if shown and rival and shown.go != rival.go:
        sooner = min(shown, rival, key=lambda entry: entry.go)
        return (sooner.needs_telling and sooner.remark) or Remark(Doubt.WHOSE_THROW)
    if unseen:
        return Remark(Doubt.UNSEEN)
    remark = (shown and shown.remark) or (rival and rival.remark)
    is_about_too_few = (
        remark and remark.problem is Doubt.TOO_FEW and shown and not shown.needs_telling
    )
    return remark if remark and not is_about_too_few else Remark(Doubt.PUT_DOWN)


def _reply_for(hypothesis: Hypothesis, ask: Ask) -> Reply | None:
    """What someone would press who knew the hypothesis to be true."""
    entry = hypothesis.entry_for(ask.burst)
    if not entry:
        latest = Counter(hypothesis.entries[-1].faces) if hypothesis.awaits_support else None
        counts_some_of_them = latest and latest < Counter(ask.guess)
        return None if counts_some_of_them else Reply.NOT_A_THROW
    if entry.counts and (entry.faces != ask.guess or entry.lacks_a_die):
        return None
    # People go by the name on the screen. Only someone who plays alone is also the next player.
    is_named = entry.seat == ask.seat and entry.go != ask.go + 1
    if entry.go > ask.go and not is_named and (entry.moves or not entry.is_stray):
        return Reply.NEXT_PLAYER
    if not entry.counts:
        return Reply.NOT_A_THROW
    return Reply.MY_THROW if is_named else None


def _chance_of(hypotheses: Iterable[Hypothesis]) -> float:
    return sum(each.chance.p for each in hypotheses)


def _about(beam: Beam, burst: int, unseen: bool) -> Ask | None:
    best = beam[0]
    risks = [each.chance.p * _harm(best, each, burst) for each in beam]
    if sum(risks) < INTERRUPTION:
        return None
    shown = _spoken(best, burst)
    by_verdict: dict[object, float] = {}
    for each, risk in zip(beam, risks, strict=True):
        if (verdict := _verdict(_spoken(each, burst))) != _verdict(shown):
            by_verdict[verdict] = by_verdict.get(verdict, 0) + risk
    worst = max(by_verdict, key=by_verdict.__getitem__, default=None)
    rivals = (_spoken(each, burst) for each in beam if _verdict(_spoken(each, burst)) == worst)
    # What the best hypothesis has to tell is said, unless a rival is worth a question by itself.
    is_told = shown and shown.needs_telling and by_verdict.get(worst, 0) < INTERRUPTION
    rival = None if is_told else next(rivals, None)
    if not (entries := [entry for entry in (shown, rival) if entry]):
        return None
    subject = min(entries, key=lambda entry: entry.go)
    counted = bool(shown and shown.counts)
    ask = Ask(
        *_remark(shown, rival, unseen),
        entries[0].faces,
        counted,
        (),
        subject.seat,
        subject.go,
        burst,
    )
    offered = (reply for reply in Reply if _chance_of(agreeing(beam, ask, reply)) > _WORTH_A_BUTTON)
    return replace(ask, replies=tuple(sorted({*offered, Reply.NOT_A_THROW}, key=list(Reply).index)))


def question(beam: Beam, answered: int, unseen: int | None) -> Ask | None:
    """About the latest burst that may have been a throw, if it came after burst `answered`.

    `unseen` numbers a burst that came while the camera was away.
    """
    best, go = beam[0], go_of(beam[0].state)
    oldest = max(answered + 1, best.entries[-1].burst if best.entries else 0)
    latest = {entry.burst for each in beam for entry in each.entries if entry.burst >= oldest}
    for burst in sorted(latest, reverse=True):
        if ask := _about(beam, burst, burst == unseen):
            return ask
    # If the turn is over and nobody throws next, no more dice will come to settle the matter.
    is_open = latest and best.state.person_to_play and not best.state.cargo_waiting
    if is_open and _chance_of(e for e in beam if _nobody_throws_after(go, e)) > INTERRUPTION:
        replies = (Reply.NEXT_PLAYER,)
        return Ask(Doubt.TURN_OVER, replies=replies, seat=best.state.seat, go=go, burst=max(latest))
    return None


def is_in_doubt(beam: Beam, turn: int, was_asked_about: bool) -> bool:
    """Whether a turn that is over must be marked."""
    best, score = beam[0], beam[0].standing.scores[turn]
    is_about_to_be_final = turn < len(best.state.scores) - 1

    def harm(rival: Hypothesis) -> float:
        scores = [(each.seat, each.points) for each in rival.standing.scores[turn : turn + 1]]
        if scores == [(score.seat, score.points)] and turn not in rival.unknown:
            return 0
        if rival.awaits_a_nudge:
            return 0
        return 1 if is_about_to_be_final or rival is best else _lasting(best, rival)

    return sum(each.chance.p * harm(each) for each in beam) > (
        _ONCE_ASKED if was_asked_about else _WORTH_A_MARK
    )


def _may_be_lost(hypothesis: Hypothesis, go: int) -> bool:
    """Whether the turn may be over already, with throws in it that did not count."""
    state, uncounted = hypothesis.state, hypothesis.uncounted + bool(hypothesis.part)
    if go_of(state) != go or not state.person_to_play or state.stage is Stage.OPENING:
        return False
    return uncounted > 1 or (uncounted == 1 and state.turn.throws_left == 1)


def _nobody_throws_after(go: int, hypothesis: Hypothesis) -> bool:
    return go_of(hypothesis.state) > go and not hypothesis.state.person_to_play


def _past(go: int, hypothesis: Hypothesis) -> Hypothesis:
    return hypothesis.handed_on if go_of(hypothesis.state) <= go else hypothesis


def _with_the_turn_over(hypothesis: Hypothesis, ask: Ask) -> Hypothesis | None:
    """NEXT_PLAYER may mean that the dice were theirs, or only that this turn is over."""
    entry, part = hypothesis.entry_for(ask.burst), hypothesis.part
    if _reply_for(hypothesis, ask) is Reply.NEXT_PLAYER:
        return _past(ask.go, hypothesis) if part else hypothesis
    if entry and entry.counts and ask.problem is Doubt.WHOSE_THROW:
        return None
    if entry and entry.counts and hypothesis.state.cargo_waiting:
        hypothesis = _past(ask.go, hypothesis)
    is_over = go_of(hypothesis.state) > ask.go
    if is_over and (not hypothesis.state.person_to_play or (entry and entry.lacks_a_die)):
        return hypothesis
    is_lost = entry and _may_be_lost(hypothesis, ask.go)
    return replace(hypothesis, slips=2).times(_LOST_UNNOTICED).handed_on if is_lost else None


def agreeing(beam: Beam, ask: Ask, reply: Reply) -> list[Hypothesis]:
    """The hypotheses that an answer leaves standing."""
    if reply is Reply.NEXT_PLAYER:
        left = list(filter(None, (_with_the_turn_over(each, ask) for each in beam)))
    else:
        left = [replace(each, part=None) for each in beam if _reply_for(each, ask) is reply]
    return [replace(each, slips=0, uncounted=0) for each in left]
