"""The ways in which dice can have been thrown: by whom, and whether the rules let them count."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from kiosk.referee.bursts import Burst, Dice, faces_of, ids_of, were_set_down
from kiosk.referee.chances import Chance, camera, people
from kiosk.referee.evidence import Habit
from kiosk.referee.faces import likeliest_faces, needs_putting_right
from kiosk.referee.hypotheses import Doubt, Entry, Hypothesis, Part, Remark, TurnMove, go_of
from kiosk.referee.leftovers import Leftovers
from kiosk.referee.sorting import Case
from kiosk.rules.contest import Stage
from kiosk.rules.events import Keep, Pass, Source, Stand, Throw
from kiosk.rules.state import State
from kiosk.rules.turn import DICE, Faces
from vision.dice import Problem

_DICE_HIDE_DEGREES = 22  # from a camera lower than this, one die often hides another


@dataclass(frozen=True)
class _Attempt:
    """Dice that one player threw. `start` stands at the beginning of that throw."""

    start: Hypothesis
    burst: Burst
    dice: Dice
    ending: tuple[Stand | Pass, ...]
    source: Source
    earlier: int
    """How many of the dice were thrown before the others."""
    left: Leftovers
    crew_row: str

    @cached_property
    def _left_lying(self) -> Faces:
        return tuple(sorted(self.left.unbanked.elements()))

    def _of_size(self, size: str, kind: str = "whole_throw") -> Hypothesis:
        start, state, turn = self.start, self.start.state, self.start.state.turn
        rows = {
            "out_of_turn": not state.person_to_play,
            "last_die": self.earlier and self.earlier == state.dice_to_throw - 1,
            "rest": self.earlier,
            "after_a_fault": start.slips and size != "keep",
            "cargo_or_one": turn.keepable,
            "cargo": turn.has_crew,
            "later": turn.banked,
            "first": True,
        }
        allowed = (row for row, applies in rows.items() if applies)
        row = next((row for row in allowed if people.allows("thrown", row, size)), "later")
        is_under_way = kind == "short_throw" and self.crew_row == "next_player"
        left = self.left.chance(kind, "handling" if is_under_way else self.crew_row)
        return start.times(people("thrown", row, size) * left)

    def _entry(
        self, faces: Faces, moves: tuple[TurnMove, ...], remark: Remark | None
    ) -> tuple[Entry, ...]:
        state, rested = self.start.state, max(each.rested for each in self.dice)
        seat = state.seat if state.players else 0
        entry = Entry(self.burst.number, go_of(state), seat, faces, rested, moves, remark)
        return (*self.start.entries, entry)

    def hypotheses(self) -> Iterator[Hypothesis]:
        state, count = self.start.state, len(self.dice)
        due = state.dice_to_throw if state.person_to_play else DICE
        size = "five" if count == DICE else "more"
        if count <= due:
            size = ("due", "one_short", "shorter")[min(due - count, 2)]
        # Two or three numbers of dice share each of these outcomes.
        share = {"shorter": 1 / max(due - 2 - self.earlier, 1), "more": 1 / 2}.get(size, 1)
        thrown = self._of_size(size, "short_throw" if count < due else "whole_throw").times(share)
        if not state.person_to_play:
            # Real dice never stand in for the computer's, but five can still end the turn before.
            if count == DICE or not self.ending:
                stray = Remark(Doubt.OUT_OF_TURN)
                yield replace(thrown, entries=self._entry(faces_of(self.dice), self.ending, stray))
        elif count > due:
            if not self.ending:
                yield self._too_many(thrown)
        elif count == due:
            yield from self._whole(thrown.times(camera("found", "throw", "all")), None)
        else:
            yield self._pending(thrown, self._why_short(due - count))
            for kept in (keepable := self._keepable()):
                yield from self._whole(self._keeping(kept).times(1 / len(keepable)), kept)
            if count == due - 1 and not any(each.die.problem for each in self.dice):
                yield from self._with_a_die_unseen()

    def _keeping(self, kept: int) -> Hypothesis:
        left = self.left._replace(unbanked=self.left.lying & Counter([kept]))
        return replace(self, left=left)._of_size("keep", "keep")

    def _keepable(self) -> Faces:
        """The cargo die that may have sat this throw out."""
        turn, lying = self.start.state.turn, self.left.lying
        if len(self._left_lying) > 1 or not turn.keepable:
            return ()
        if len(turn.keepable) == 1 or self._left_lying:
            return self._left_lying or turn.keepable
        # With the banked dice out of the tray, a 6, 5 or 4 that is left may be the cargo's.
        crew_is_out = not (Counter(turn.banked) <= lying or Counter(turn.loose) <= lying)
        return tuple(face for face in turn.keepable if lying[face] and crew_is_out)

    def _whole(self, thrown: Hypothesis, kept: int | None) -> Iterator[Hypothesis]:
        doubtful = tuple(each for each in self.dice if each.die.problem or each.outside)
        unreadable = tuple(filter(needs_putting_right, doubtful))
        remark = Remark(Doubt.KNOCKED) if any(each.was is not None for each in self.dice) else None
        row = "unreadable" if unreadable else "unclear" if doubtful else None
        if doubtful:
            problems = [each.die.problem or Problem.OUT_OF_FRAME for each in unreadable or doubtful]
            remark = Remark(min(problems, key=lambda problem: problem is Problem.UNCLEAR))
        elif were_set_down(self.dice):
            row, remark = "set_down", Remark(Doubt.SET_DOWN)
        if row and remark:
            waiting = thrown.times(people("put_right", row, "yes"))
            yield self._pending(waiting, remark, unreadable or doubtful)
            thrown = thrown.times(people("put_right", row, "no"))
        keeping = (Keep(kept),) if kept else ()
        for faces, chance in self._by_effect(likeliest_faces(self.dice), keeping):
            moves = (*keeping, Throw(faces, self.source))
            yield self._counted(thrown.times(chance), faces, moves, remark)

    def _with_a_die_unseen(self) -> Iterator[Hypothesis]:
        """Later throws may show what it banked. Its face is a stand-in, and is stored as one."""
        thrown = self._of_size("due").times(camera("found", "throw", "all_but_one"))
        seen, remark = faces_of(self.dice), self._why_short(1)
        readings = [(tuple(sorted((*seen, face))), 1 / 6) for face in (3, 2, 1, 4, 5, 6)]
        for faces, chance in self._by_effect(readings):
            yield self._counted(
                thrown.times(chance), seen, (Throw(faces, Source.REPORTED),), remark
            )

    def _by_effect(
        self, readings: list[tuple[Faces, float]], keeping: tuple[Keep, ...] = ()
    ) -> Iterable[tuple[Faces, float]]:
        """Readings that bank and score alike are added together, under the first."""
        if len(readings) == 1 or self.start.state.stage is Stage.OPENING:
            return readings
        before = reduce(State.after, keeping, self.start.state).turn
        alike: dict[object, tuple[Faces, float]] = {}
        for faces, chance in readings:
            turn = before.after(faces)
            first, sum_so_far = alike.get(
                effect := (turn.banked, turn.score, turn.five_alike), (faces, 0)
            )
            alike[effect] = first, sum_so_far + chance
        return alike.values()

    def _counted(
        self, thrown: Hypothesis, faces: Faces, moves: tuple[TurnMove, ...], remark: Remark | None
    ) -> Hypothesis:
        before = thrown.state
        state = reduce(State.after, moves, before)
        if state.cargo_waiting and state.turn.unbeatable:
            moves, state = (*moves, Stand(automatic=True)), state.after(Stand())
        banked = state.turn.banked[len(before.turn.banked) :]
        passed = tuple(move for move in self.ending if move == Pass())  # five dice imply a stand
        return replace(
            thrown,
            state=state,
            entries=self._entry(faces, passed + moves, remark),
            in_play=ids_of(self.dice) | (thrown.in_play if before.turn.throws else frozenset()),
            loose=frozenset(each.id for each in self.dice if each.die.face not in banked),
            to_bank=thrown.to_bank + (banked if state.turn.throws else ()),
            slips=0,
            was_dropped=False,
            uncounted=thrown.uncounted if state.turn.throws else 0,
        )

    def _pending(self, thrown: Hypothesis, remark: Remark, awaited: Dice = ()) -> Hypothesis:
        """Nothing is played yet, not even the end of the turn before."""
        sound = tuple(each for each in self.dice if each not in awaited)
        entries = self._entry(faces_of(self.dice), (), remark)
        return replace(thrown, entries=entries, part=Part(sound, awaited, self.ending))

    def _why_short(self, missing: int) -> Remark:
        turn, left = self.start.state.turn, self._left_lying
        if any((each.die.elevation or 90) < _DICE_HIDE_DEGREES for each in self.dice):
            return Remark(Problem.LOW_ANGLE)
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

    def _too_many(self, thrown: Hypothesis) -> Hypothesis:
        state, count = thrown.state, len(self.dice)
        remark = Remark(Doubt.TOO_MANY, (count, state.dice_to_throw))
        if count == DICE and state.turn.banked:
            remark = Remark(Doubt.BANKED_THROWN, (state.dice_to_throw,))
        elif count > DICE and state.cargo_waiting:
            remark = Remark(Doubt.TOO_MANY, (count, DICE))
        entries = self._entry(faces_of(self.dice), (), remark)
        slips, uncounted = thrown.slips + 1, thrown.uncounted + 1
        crew = state.turn.banked
        return replace(thrown, entries=entries, to_bank=crew, slips=slips, uncounted=uncounted)


def _by(
    start: Hypothesis, case: Case, seat: int, mid_turn: bool
) -> tuple[Chance, tuple[Habit, ...]]:
    """The chance of that seat throwing in this manner, and everyone's habits afterwards."""
    chance, habit = start.habits[seat].throwing(case.handful, mid_turn)
    chance *= case.handful.chance_of_pause_for("same_player" if mid_turn else "next_player")
    if mid_turn and case.left.crew_place and len(case.dice) < DICE:
        habit = habit._replace(crew=case.left.crew_place)
    return chance, (*start.habits[:seat], habit, *start.habits[seat + 1 :])


def _attempts(
    case: Case, source: Source, act: str, start: Hypothesis, earlier: Part | None = None
) -> Iterator[Hypothesis]:
    """`earlier` is a part to add to."""
    ends_turn = act == "hand_on" or bool(earlier and earlier.ending)
    mid_turn = bool(start.state.turn.throws) and not ends_turn
    thrower = start.with_turn_ended if ends_turn else start
    seat = thrower.state.seat if thrower.state.players else 0
    manner, habits = _by(thrower, case, seat, mid_turn or bool(earlier or thrower.slips))
    if earlier and earlier.awaited:  # the die may be thrown again, or only set straight
        manner, habits = (manner + case.handful.chance_if("move")) * 0.5, thrower.habits
    chance = start.chance * case.chance * case.start.chance_of(act, case.burst) * manner
    if chance.p < case.least:
        return
    overturned = [each for each in case.moved if case.burst.face_before(each) != each.die.face]
    thrower = replace(
        thrower,
        to_bank=tuple(map(case.burst.face_before, overturned)),
        overturned=ids_of(overturned),
        is_tidying=bool(overturned),
        last_arm=case.handful.arm,
    )
    left = case.left._replace(part_lying=0) if earlier else case.left
    if case.burst.away:
        left = left.with_found(faces_of(case.moved), start.latest_turn)
    attempt = _Attempt(
        replace(
            thrower, chance=chance, habits=habits, in_play=thrower.in_play | ids_of(case.moved)
        ),
        case.burst,
        (*earlier.dice, *case.dice) if earlier else case.dice,
        (start.ending,) if ends_turn else (),
        source,
        len(earlier.dice) if earlier else 0,
        left._replace(crew_place="in_tray") if case.moved and left.crew_place else left,
        start.habits[seat].crew if mid_turn and len(case.dice) < DICE else "next_player",
    )
    for each in attempt.hypotheses():
        before = {name: getattr(start, name) for name in ("state", "slips", "uncounted", "unknown")}
        yield replace(each, **before) if each.part and ends_turn else each


def _fourth_throw(case: Case) -> Hypothesis:
    start, burst = case.start, case.burst
    seat = start.state.scores[-1].seat
    chance, habits = _by(start, case, seat, True)
    chance *= (
        case.chance
        * start.chance_of("fourth_throw", burst)
        * case.left.chance("whole_throw", "handling")
    )
    about = burst.number, go_of(start.state) - 1, seat, faces_of(case.dice), burst.rested
    entries = (*start.entries, Entry(*about, (), Remark(Doubt.FOURTH_THROW)))
    return replace(start.times(chance), entries=entries, habits=habits)


def as_throwing(case: Case, source: Source) -> Iterator[Hypothesis]:
    start = case.start
    if case.dice and start.part and (part := start.part.as_it_lies(case.burst, case.moved)):
        yield from _attempts(case, source, "rest", replace(start, part=None), part)
    if not (case.dice and (afresh := start.with_part_given_up)):
        return
    yield from _attempts(case, source, "throw", afresh)
    if start.may_throw_a_fourth and len(case.dice) == start.state.scores[-1].turn.dice_to_throw:
        yield _fourth_throw(case)
    state = afresh.state
    has_begun = (state.turn.throws or afresh.slips) and state.stage is not Stage.OPENING
    if has_begun and state.person_to_play and start.may("hand_on"):
        yield from _attempts(case, source, "hand_on", afresh)
