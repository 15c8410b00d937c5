"""Whether the accounts call for a question, and which of them each answer leaves standing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from kiosk.referee import costs
from kiosk.referee.accounts import Account, Doubt, Entry, Remark, go_of
from kiosk.referee.readings import handed_on
from kiosk.rules.contest import Stage
from kiosk.rules.turn import Faces
from vision.dice import Problem
from vision.tracker.landings import Blindness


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


def _spoken(account: Account, burst: int) -> Entry | None:
    """Dice that were thrown out of turn are in nobody's turn."""
    entry = account.entry_for(burst)
    return None if entry and entry.is_stray else entry


def _reply_for(entry: Entry | None, go: int) -> Reply:
    if entry and entry.go > go:
        return Reply.NEXT_PLAYER
    return Reply.MY_THROW if entry and entry.counts else Reply.NOT_A_THROW


def _verdict(entry: Entry | None) -> object:
    return (entry.go, entry.faces) if entry and entry.counts else None


def _remark(shown: Entry | None, rivals: list[Entry | None], unseen: bool) -> Remark | None:
    """`rivals` are the close readings of the same burst that would change a score or a seat."""
    entries = sorted(filter(None, [shown, *rivals]), key=lambda entry: entry.go)
    if entries and entries[0].go != entries[-1].go:
        broken_rule = None if entries[0].counts else entries[0].remark
        return broken_rule or Remark(Doubt.WHOSE_THROW)
    logo = Remark(Problem.UNKNOWN_FACE)
    if shown and shown.remark and (not shown.counts or shown.remark == logo):
        return shown.remark
    if not rivals:
        return None
    if unseen:
        return Remark(Doubt.UNSEEN)
    remark = rivals[0].remark if shown and rivals[0] else None
    return remark if remark and remark.problem is not Doubt.TOO_FEW else Remark(Doubt.PUT_DOWN)


def rivals_in(beam: Sequence[Account], margin: float) -> list[Account]:
    """The first account, and those close to it. One that still lacks dice has more to pay."""
    best = beam[0]

    def full_cost(account: Account) -> float:
        is_short = account.part and not account.part.awaited and not best.part
        return account.cost + costs.NEVER_FINISHED * bool(is_short)

    return [best, *(each for each in beam[1:] if full_cost(each) - best.cost < margin)]


def question(
    beam: Sequence[Account], answered: int, unseen: int | None, margin: float
) -> Ask | None:
    """About the latest burst that may have been a throw, if it came after burst `answered`.

    Accounts within `margin` of the first are its rivals.
    `unseen` numbers a burst that came while the camera was away.
    """
    best = beam[0]
    close = rivals_in(beam, margin)
    burst = max((each.entries[-1].burst for each in close if each.entries), default=0)
    if burst <= answered:
        return None
    shown = _spoken(best, burst)
    rivals = [
        _spoken(each, burst)
        for each in close
        if _verdict(_spoken(each, burst)) != _verdict(shown)
        and (each.outcome != best.outcome or burst == unseen)
    ]
    if not (remark := _remark(shown, rivals, burst == unseen)):
        return None
    subject = min(filter(None, [shown, *rivals]), key=lambda entry: entry.go)
    offered = (_spoken(each, burst) for each in beam if each.cost - best.cost < costs.OFFERED)
    replies = {Reply.NOT_A_THROW, *(_reply_for(entry, subject.go) for entry in offered)}
    if _may_be_lost(best, subject.go):
        replies.add(Reply.NEXT_PLAYER)
    return Ask(
        *remark,
        guess=(shown or subject).faces,
        counted=bool(shown and shown.counts),
        replies=tuple(reply for reply in Reply if reply in replies),
        seat=subject.seat,
        go=subject.go,
        burst=burst,
    )


def _may_be_lost(account: Account, go: int) -> bool:
    """Whether the turn may be over already, with throws in it that did not count."""
    state, uncounted = account.state, account.uncounted + bool(account.part)
    if go_of(state) != go or not state.person_to_play or state.stage is Stage.OPENING:
        return False
    return uncounted > 1 or (uncounted == 1 and state.turn.throws_left == 1)


def agreeing(beam: Sequence[Account], ask: Ask, reply: Reply) -> list[Account]:
    """The accounts that an answer leaves standing."""
    left = [each for each in beam if _reply_for(_spoken(each, ask.burst), ask.go) is reply]
    if reply is Reply.NEXT_PLAYER:
        left = [handed_on(each) if each.part else each for each in left] or [handed_on(beam[0])]
    else:
        left = [replace(each, part=None) for each in left]
    return [replace(each, slips=0, uncounted=0, owed=0) for each in left]
