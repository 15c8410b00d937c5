"""Every way in which an account can go on, given one more burst. The rules say which are open."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from kiosk.referee import costs
from kiosk.referee.accounts import Account, Doubt, Entry, Part, Remark, TurnMove, go_of
from kiosk.referee.bursts import Burst, Dice, faces_of, were_set_down
from kiosk.referee.faces import likeliest_faces, needs_putting_right
from kiosk.referee.habits import Manner
from kiosk.referee.sorting import as_handling, as_throwing
from kiosk.rules.contest import Stage
from kiosk.rules.events import Keep, Pass, Source, Stand, Throw
from kiosk.rules.state import State
from kiosk.rules.turn import DICE, THROWS, Faces
from vision.dice import Problem

_MOST_LEFT_LYING = 3


def _ids(dice: Dice) -> frozenset[int]:
    return frozenset(each.id for each in dice)


def _ending_of(state: State) -> Stand | Pass:
    return Stand() if state.cargo_waiting else Pass()


def handed_on(account: Account) -> Account:
    """The turn ends now, although its latest dice make no whole throw."""
    *earlier, last = account.entries
    entries = (*earlier, last._replace(moves=(*last.moves, _ending_of(account.state))))
    part = account.part._replace(ending=()) if account.part and account.part.ending else None
    return replace(_with_turn_ended(account), entries=entries, part=part)


def _with_turn_ended(account: Account) -> Account:
    state, unknown = account.state, _has_lost_track(account)
    marked = account.unknown | {len(state.scores)} if unknown else account.unknown
    return replace(
        account, state=state.after(_ending_of(state)), slips=0, uncounted=0, unknown=marked
    )


def _has_lost_track(account: Account) -> bool:
    turn = account.state.turn
    used_up = not turn.has_crew and turn.throws + account.uncounted >= THROWS
    return bool(account.slips) or used_up


def _cost_of_ending(account: Account) -> float:
    """That the player in turn has handed the dice on."""
    turn = account.state.turn
    if turn.has_crew:
        return 0
    if _has_lost_track(account):
        return costs.TURN_LOST * (account.slips < 2)
    earlier = costs.PASSED_EARLIER * (turn.throws_left - 1)
    return costs.PASSED_EARLY + earlier + costs.PASSED_WITH_NOTHING * (not turn.banked)


@dataclass(frozen=True)
class _Attempt:
    """Dice that one player threw. `account` stands at the start of that throw."""

    account: Account
    burst: Burst
    dice: Dice
    ending: tuple[Stand | Pass, ...]
    source: Source
    is_continued: bool = False

    @cached_property
    def _left_lying(self) -> Faces:
        """The dice that the player should have picked up, and did not."""
        account, state = self.account, self.account.state
        if state.stage is Stage.OPENING and state.contest.points:  # they lie to be compared
            return ()
        if state.turn.throws:
            return tuple(sorted(account.unbanked(self.burst).elements()))
        lying = tuple(sorted(account.lying(self.burst).elements()))
        return lying[:1] if len(self.dice) == len(lying) == DICE else lying  # a second set

    def _entry(
        self, faces: Faces, moves: tuple[TurnMove, ...], remark: Remark | None
    ) -> tuple[Entry, ...]:
        state, rested = self.account.state, max(each.rested for each in self.dice)
        seat = state.seat if state.players else 0
        entry = Entry(self.burst.number, go_of(state), seat, faces, rested, moves, remark)
        return (*self.account.entries, entry)

    def readings(self) -> Iterator[Account]:
        state, count = self.account.state, len(self.dice)
        if not state.person_to_play:
            if count == DICE or not self.ending:
                yield self._out_of_turn()
        elif count > state.dice_to_throw:
            if not self.ending:
                yield self._too_many()
        elif count == state.dice_to_throw:
            yield from self._whole(None, len(self._left_lying))
        else:
            yield self._short()
            for kept in self._keepable():
                yield from self._whole(kept, 0)

    def _keepable(self) -> Faces:
        """The cargo die that may have sat this throw out."""
        turn, lying = self.account.state.turn, self.account.lying(self.burst)
        if len(self._left_lying) > 1 or not turn.keepable:
            return ()
        if len(turn.keepable) == 1 or self._left_lying:
            return self._left_lying or turn.keepable
        # With the banked dice out of the tray, a 6, 5 or 4 that is left may be the cargo's.
        crew_is_out = not (Counter(turn.banked) <= lying or Counter(turn.loose) <= lying)
        return tuple(face for face in turn.keepable if lying[face] and crew_is_out)

    def _whole(self, kept: int | None, left_lying: int) -> Iterator[Account]:
        account = self.account.plus(
            costs.LEFT_LYING * min(left_lying, _MOST_LEFT_LYING)
            + costs.KEPT_UNSEEN * bool(kept and not self.account.lying(self.burst)[kept])
            + costs.RESTARTED * (self.account.slips > 1)
            + costs.UNSEEN_THROW * self.burst.is_found
        )
        doubtful = tuple(each for each in self.dice if each.die.problem or each.outside)
        awaited = tuple(filter(needs_putting_right, doubtful))
        remark = None
        if doubtful:
            problems = [each.die.problem or Problem.OUT_OF_FRAME for each in awaited or doubtful]
            remark = Remark(min(problems, key=lambda problem: problem is Problem.UNCLEAR))
            wait = costs.AWAITING_A_FIX if awaited else costs.UNCLEAR_AWAITING_A_FIX
            yield self._pending(account.plus(wait), remark, awaited or doubtful)
        elif were_set_down(self.dice):
            yield self._pending(account, Remark(Doubt.SET_DOWN))
            account = account.plus(costs.SET_DOWN_YET_THROWN)
        elif any(each.was is not None for each in self.dice):
            remark = Remark(Doubt.KNOCKED)
        for faces, cost in likeliest_faces(self.dice):
            yield self._counted(account.plus(cost), faces, kept, remark)

    def _counted(
        self, account: Account, faces: Faces, kept: int | None, remark: Remark | None
    ) -> Account:
        before = account.state
        moves: tuple[TurnMove, ...] = (*([Keep(kept)] if kept else []), Throw(faces, self.source))
        state = reduce(State.after, moves, before)
        if state.cargo_waiting and state.turn.unbeatable:
            moves, state = (*moves, Stand(automatic=True)), state.after(Stand())
        banked = state.turn.banked[len(before.turn.banked) :]
        passed = tuple(move for move in self.ending if move == Pass())  # five dice imply a stand
        return replace(
            account,
            state=state,
            entries=self._entry(faces, passed + moves, remark),
            in_play=_ids(self.dice) | (account.in_play if before.turn.throws else frozenset()),
            loose=frozenset(each.id for each in self.dice if each.die.face not in banked),
            slips=0,
            uncounted=account.uncounted if state.turn.throws else 0,
        )

    def _pending(self, account: Account, remark: Remark, awaited: Dice = ()) -> Account:
        """Nothing is played yet, not even the end of the turn before."""
        sound = tuple(each for each in self.dice if each not in awaited)
        entries = self._entry(faces_of(self.dice), (), remark)
        return replace(account, entries=entries, part=Part(sound, awaited, self.ending))

    def _short(self) -> Account:
        account, left = self.account, self._left_lying
        missing = account.state.dice_to_throw - len(self.dice)
        if self.is_continued:
            cost = costs.ANOTHER_PART
        else:
            cost = costs.ONE_SHORT if missing == 1 else costs.SEVERAL_SHORT
            cost = min(cost, costs.ANOTHER_SLIP) if account.slips and len(self.dice) > 1 else cost
            cost += costs.LEFT_LYING * min(len(left) / 2, 1)
        cost += costs.UNSEEN_PART * self.burst.is_found
        return self._pending(account.plus(cost), self._why_short(missing))

    def _why_short(self, missing: int) -> Remark:
        turn, left = self.account.state.turn, self._left_lying
        if turn.has_crew:
            if turn.keepable:
                return Remark(Doubt.NONE_KEPT)
            if len(left) == 1:
                return Remark(Doubt.CARGO_KEPT)
        elif turn.throws and len(left) == missing:
            later = turn.rules.berths[len(turn.banked) + 1 :]
            if too_soon := tuple(face for face in later if face in left):
                return Remark(Doubt.KEPT_TOO_SOON, too_soon[:1])
            return Remark(Doubt.LEFT_IN_TRAY, left)
        return Remark(Doubt.TOO_FEW, (len(self.dice), len(self.dice) + missing))

    def _too_many(self) -> Account:
        account, count = self.account, len(self.dice)
        state = account.state
        cost = costs.ANOTHER_SLIP + costs.TURN_LOST if account.slips else costs.TOO_MANY
        if state.cargo_waiting and count >= DICE - 1:
            cost = costs.CREW_THROWN
        remark = Remark(Doubt.TOO_MANY, (count, state.dice_to_throw))
        if count == DICE and state.turn.banked:
            remark = Remark(Doubt.BANKED_THROWN, (state.dice_to_throw,))
        elif count > DICE and state.cargo_waiting:
            remark = Remark(Doubt.TOO_MANY, (count, DICE))
        return replace(
            account.plus(cost + costs.LEFT_LYING * min(len(self._left_lying), _MOST_LEFT_LYING)),
            entries=self._entry(faces_of(self.dice), (), remark),
            slips=account.slips + 1,
            uncounted=account.uncounted + 1,
        )

    def _out_of_turn(self) -> Account:
        """Real dice never stand in for the computer's, but five can still end the turn before."""
        five, faces = len(self.dice) == DICE, faces_of(self.dice)
        cost = costs.FIVE_OUT_OF_TURN * (Stand() not in self.ending)
        cost = cost if five else costs.SOME_OUT_OF_TURN
        entries = self._entry(faces, self.ending, Remark(Doubt.OUT_OF_TURN))
        return replace(self.account.plus(cost), entries=entries)


def _by(account: Account, manner: Manner, seat: int, mid_turn: bool) -> Account:
    """With the cost of that seat throwing in this manner, and with what that teaches."""
    if not account.state.players[seat : seat + 1] or not account.state.players[seat].is_person:
        return account
    habits, habit = account.habits, account.habits[seat]
    return replace(
        account,
        cost=account.cost + habit.cost(manner, account.last_arm, mid_turn),
        habits=(*habits[:seat], habit.after(manner), *habits[seat + 1 :]),
        last_arm=manner.side or account.last_arm,
    )


def _attempts(
    account: Account,
    ends_turn: bool,
    burst: Burst,
    dice: Dice,
    earlier: Part | None,
    source: Source,
) -> Iterator[Account]:
    """By the player in turn, or with `ends_turn` by the next. `earlier` is a part to add to."""
    ending = (_ending_of(account.state),) if ends_turn else ()
    thrower = _with_turn_ended(account) if ends_turn else account
    state = thrower.state
    putting_right = earlier and earlier.awaited
    if not (putting_right or state.over or burst.is_found):
        manner = Manner.of(dice, burst, thrower.crew_in_tray(burst))
        thrower = _by(thrower, manner, state.seat, bool(state.turn.throws or earlier))
    whole = (*earlier.dice, *dice) if earlier else dice
    for reading in _Attempt(thrower, burst, whole, ending, source, bool(earlier)).readings():
        if reading.part and ends_turn:
            yield replace(
                reading,
                state=account.state,
                slips=account.slips,
                uncounted=account.uncounted,
                unknown=account.unknown,
            )
        else:
            yield reading


def _fourth_throw(account: Account, burst: Burst, dice: Dice) -> Iterator[Account]:
    state = account.state
    if state.turn.throws or not state.scores:
        return
    last = state.scores[-1]
    by_a_person = state.players[last.seat].is_person
    if by_a_person and not last.turn.throws_left and len(dice) == last.turn.dice_to_throw:
        thrower = _by(account, Manner.of(dice, burst), last.seat, True)
        remark = Remark(Doubt.FOURTH_THROW)
        entry = Entry(
            burst.number, go_of(state) - 1, last.seat, faces_of(dice), burst.rested, (), remark
        )
        yield replace(thrower.plus(costs.FOURTH_THROW), entries=(*account.entries, entry))


def _part_as_it_lies(part: Part, burst: Burst, moved: Dice) -> Part | None:
    """None if some of its dice have been picked up. One that was only slid is still part of it."""
    lying, spare = {each.id: each for each in burst.others}, list(moved)
    dice = []
    for each in part.dice:
        slid = next((other for other in spare if other.die.face == each.die.face), None)
        if slid and (each.id not in lying or lying[each.id].hidden):
            spare.remove(slid)
            dice.append(slid)
        elif each.id in lying:
            dice.append(lying[each.id])
        else:
            return None
    return part._replace(dice=tuple(dice))


def _with_part_given_up(account: Account, burst: Burst) -> Account | None:
    if not (part := account.part):
        return account
    dice = part.dice + part.awaited
    if part.ending:
        if len(dice) < DICE - 2:
            return None  # that is the same story as handling
        account = handed_on(account)
    still_lying = sum(each.id in _ids(dice) and not each.hidden for each in burst.others)
    slip = len(dice) > 1 or account.state.cargo_waiting
    return replace(
        account.plus(costs.NEVER_FINISHED + costs.LEFT_LYING * min(still_lying, _MOST_LEFT_LYING)),
        part=None,
        slips=account.slips + slip,
        uncounted=account.uncounted + slip,
    )


def _handled(account: Account, burst: Burst) -> Account | None:
    _, moved, cost = as_handling(account, burst)
    awaited = account.part and account.part.awaited
    doubt_lifted = any(each.die.problem for each in burst.lifted)
    if doubt_lifted and len(burst.dice) == 1 and (awaited or not moved):
        cost += costs.FIX_IGNORED
    account = replace(account, cost=account.cost + cost, in_play=account.in_play | _ids(moved))
    if burst.is_found and not moved and len(burst.dice) > 1:
        account = replace(account, owed=costs.OFFER_IGNORED)
    if account.part and (part := _part_as_it_lies(account.part, burst, moved)):
        return replace(account, part=part, in_play=account.in_play - _ids(part.dice))
    if account.part:
        return _with_part_given_up(account, burst)
    return _with_turning_noted(account, burst, moved)


def _with_turning_noted(account: Account, burst: Burst, moved: Dice) -> Account:
    """A loose die that now shows another face counts as it fell, and is queried until put back."""
    state, entries, old = account.state, account.entries, burst.turned
    remark = entries[-1].remark if entries else None
    if remark and remark.problem is Doubt.TURNED and remark.numbers == faces_of(moved):
        return replace(account, entries=entries[:-1])
    if not (old and old.id in account.in_play and old.die.face in state.turn.loose):
        return account
    (new,) = burst.dice
    if new.die.problem or old.die.problem or new.die.face == old.die.face:
        return account
    if not (state.turn.has_crew or new.die.face in state.rules.berths):
        return account  # it changes nothing
    remark = Remark(Doubt.TURNED, (old.die.face,))
    entry = Entry(burst.number, go_of(state), state.seat, (new.die.face,), new.rested, (), remark)
    return replace(account, entries=(*entries, entry))


def readings(account: Account, burst: Burst, source: Source, limit: float) -> Iterator[Account]:
    """Those that plainly cost more than `limit` may be left out, except for mere handling."""
    account = replace(account, cost=account.cost + account.owed, owed=0)
    if handled := _handled(account, burst):
        yield handled
    afresh = _with_part_given_up(account, burst)
    for dice, moved, cost in as_throwing(account, burst):
        if account.cost + cost > limit:
            continue
        if account.part and (part := _part_as_it_lies(account.part, burst, moved)):
            going_on = replace(account.plus(cost), part=None)
            yield from _attempts(going_on, bool(part.ending), burst, dice, part, source)
        if afresh:
            start = replace(afresh.plus(cost), in_play=afresh.in_play | _ids(moved))
            yield from _attempts(start, False, burst, dice, None, source)
            yield from _fourth_throw(start, burst, dice)
            if _may_hand_on(start):
                passing = start.plus(_cost_of_ending(start))
                yield from _attempts(passing, True, burst, dice, None, source)


def _may_hand_on(account: Account) -> bool:
    state = account.state
    begun = state.turn.throws or account.slips
    return bool(state.person_to_play and state.stage is not Stage.OPENING and begun)
