"""Whether the accounts call for a question, and which of them each answer leaves standing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from kiosk.referee import costs
from kiosk.referee.accounts import Account, Doubt, Entry, Remark, go_of
from kiosk.referee.readings import handed_on
from kiosk.rules.contest import Stage
from kiosk.rules.events import Pass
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
    """Dice that were thrown out of turn are in nobody's turn, unless they cut one short."""
    entry = account.entry_for(burst)
    return None if entry and entry.is_stray and Pass() not in entry.moves else entry


def _reply_for(account: Account, ask: Ask) -> Reply | None:
    """What someone would press who knew the account to be true."""
    entry = account.entry_for(ask.burst)
    if not entry:
        return Reply.NOT_A_THROW
    if entry.counts and entry.faces != ask.guess:
        return None
    # People go by the name on the screen. Only someone who plays alone is also the next player.
    is_named = entry.seat == ask.seat and entry.go != ask.go + 1
    if entry.go > ask.go and not is_named and (entry.moves or not entry.is_stray):
        return Reply.NEXT_PLAYER
    if not entry.counts:
        return Reply.NOT_A_THROW
    return Reply.MY_THROW if is_named else None


def _verdict(entry: Entry | None) -> object:
    return (entry.go, entry.faces) if entry and (entry.counts or entry.is_stray) else None


def _remark(shown: Entry | None, rivals: list[Entry | None], unseen: bool) -> Remark | None:
    """`rivals` are the close readings of the same burst that would change a score or a seat."""
    entries = sorted(filter(None, [shown, *rivals]), key=lambda entry: entry.go)
    if entries and entries[0].go != entries[-1].go:
        broken_rule = None if entries[0].counts else entries[0].remark
        return broken_rule or Remark(Doubt.WHOSE_THROW)
    logo = Remark(Problem.UNKNOWN_FACE)
    if shown and shown.remark and (not _verdict(shown) or shown.remark == logo):
        return shown.remark
    if not rivals:
        return None
    if unseen:
        return Remark(Doubt.UNSEEN)
    remark = rivals[0].remark if shown and rivals[0] else None
    return remark if remark and remark.problem is not Doubt.TOO_FEW else Remark(Doubt.PUT_DOWN)


def rivals_in(beam: Sequence[Account], margin: float) -> list[Account]:
    """The first account, and those close to it."""
    return [each for each in beam if each.cost - beam[0].cost < margin]


def _short_throw(beam: Sequence[Account]) -> Entry | None:
    """Dice that the best account ignores may be a throw with a die that is still missing."""
    for each in rivals_in(beam, costs.CLOSE_IF_SHORT):
        part = each.part
        if part and not part.ending and not any(landing.die.problem for landing in part.dice):
            return None if beam[0].entry_for(each.entries[-1].burst) else each.entries[-1]
    return None


def _lacks_dice_of(account: Account, shown: Entry | None) -> bool:
    """Whether it is waiting for dice that the throw on show has already."""
    part = account.part
    return bool(part and shown and len(part.dice + part.awaited) < len(shown.faces))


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
    short = _short_throw(beam)
    burst = max(burst, short.burst) if short else burst
    if burst <= answered:
        return None
    shown = _spoken(best, burst)
    if short and short.burst == burst and not any(_verdict(_spoken(e, burst)) for e in close):
        shown = short
    # Until the crew is whole, a throw that is wrongly ignored makes the turn end too late.
    is_ignored = burst == unseen or not (best.entry_for(burst) or best.state.cargo_waiting)
    rivals = [
        _spoken(each, burst)
        for each in close
        if _verdict(_spoken(each, burst)) != _verdict(shown)
        and (each.outcome != best.outcome or each.slips > best.slips or is_ignored)
        and not _lacks_dice_of(each, shown)
    ]
    rivals = rivals[:1] if burst == unseen else rivals  # only the likeliest is offered
    if not (remark := _remark(shown, rivals, burst == unseen)):
        return _whether_the_turn_is_over(beam, burst)
    subject = min(filter(None, [shown, *rivals]), key=lambda entry: entry.go)
    ask = Ask(
        *remark,
        guess=(shown or subject).faces,
        counted=bool(shown and shown.counts),
        seat=subject.seat,
        go=subject.go,
        burst=burst,
    )
    offered = rivals_in(beam, max(costs.OFFERED, margin))
    replies = {Reply.NOT_A_THROW, *(_reply_for(each, ask) for each in offered)}
    if _may_be_lost(best, subject.go):
        replies.add(Reply.NEXT_PLAYER)
    return replace(ask, replies=tuple(reply for reply in Reply if reply in replies))


def _whether_the_turn_is_over(beam: Sequence[Account], burst: int) -> Ask | None:
    """If it is, and nobody throws next, then no more dice will come to settle the matter."""
    state = beam[0].state
    rivals = rivals_in(beam, costs.DISPUTED)
    if not state.person_to_play or state.cargo_waiting:  # waiting cargo stands by itself
        return None
    if not any(_nobody_throws_after(go_of(state), each) for each in rivals):
        return None
    replies = (Reply.NEXT_PLAYER,)
    return Ask(Doubt.TURN_OVER, replies=replies, seat=state.seat, go=go_of(state), burst=burst)


def _may_be_lost(account: Account, go: int) -> bool:
    """Whether the turn may be over already, with throws in it that did not count."""
    state, uncounted = account.state, account.uncounted + bool(account.part)
    if go_of(state) != go or not state.person_to_play or state.stage is Stage.OPENING:
        return False
    return uncounted > 1 or (uncounted == 1 and state.turn.throws_left == 1)


def _nobody_throws_after(go: int, account: Account) -> bool:
    return go_of(account.state) > go and not account.state.person_to_play


def _past(go: int, account: Account) -> Account:
    return handed_on(account) if go_of(account.state) <= go else account


def _standing(ask: Ask, account: Account) -> Account:
    """On any cargo that the dice in question gave."""
    entry = account.entry_for(ask.burst)
    gave_cargo = entry and entry.counts and account.state.cargo_waiting
    return _past(ask.go, account) if gave_cargo else account


def _on_to_the_next_player(beam: Sequence[Account], ask: Ask, told: list[Account]) -> list[Account]:
    """`told` are the accounts in which the dice in question were the next player's."""
    best = beam[0]
    # If nobody throws next, the answer says only that the turn is over, and not what the dice were.
    others = (_standing(ask, each) for each in beam if each not in told)
    left = told + [each for each in others if _nobody_throws_after(ask.go, each)]
    if best.part and not best.part.ending:  # the turn may end on a throw that was missed
        left = [replace(each, slips=1) if each.part else each for each in left]
    left = [_past(ask.go, each) if each.part else each for each in left]
    if not told and _may_be_lost(best, ask.go):
        left.append(handed_on(replace(best, slips=1)))
    return sorted(left, key=lambda each: each.cost)


def agreeing(beam: Sequence[Account], ask: Ask, reply: Reply) -> list[Account]:
    """The accounts that an answer leaves standing."""
    left = [each for each in beam if _reply_for(each, ask) is reply]
    if reply is Reply.NEXT_PLAYER:
        left = _on_to_the_next_player(beam, ask, left)
    else:
        left = [replace(each, part=None) for each in left]
    return [replace(each, slips=0, uncounted=0, owed=0) for each in left]
