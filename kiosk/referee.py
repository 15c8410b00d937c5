"""What a resting tray means in the current state of the game. Pure: it only gives rulings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from kiosk.narration.words import listed
from kiosk.rules.events import Source, Stand, Throw
from kiosk.rules.state import State
from kiosk.rules.turn import DICE, Faces, count_dice
from vision.dice import WHY
from vision.snapshot import Seen, SeenDie, Snapshot


@dataclass(frozen=True)
class Ask:
    problem: str
    why: str
    guess: Faces = ()
    """The best reading of the dice in question, to start a person off on entering them."""

    @property
    def message(self) -> str:
        return f"Check the dice: {self.why}."


@dataclass(frozen=True)
class Ruling:
    counted: frozenset[int]
    """The ids of the dice that are accounted for. Hand it back with the next snapshot."""
    move: Throw | Stand | None = None
    ask: Ask | None = None


def _faces(dice: Sequence[SeenDie]) -> Faces:
    return tuple(sorted(seen.die.face for seen in dice))


def all_counted(snapshot: Snapshot, counted: frozenset[int]) -> frozenset[int]:
    """Ids only grow, so dropping all but the newest keeps the set small for ever."""
    in_view = frozenset(seen.id for seen in snapshot.dice)
    return in_view | frozenset(sorted(counted)[-10 * DICE :])


def _without_banked(moved: list[SeenDie], banked: Counter[int], need: int) -> list[SeenDie]:
    """Take out banked dice that were only moved, until as many are left as were to be thrown."""
    thrown, banked = list(moved), banked.copy()
    for seen in moved:
        if len(thrown) > need and seen.seen is not Seen.NEW and banked[seen.die.face]:
            banked[seen.die.face] -= 1
            thrown.remove(seen)
    return thrown


def _wrong_count(thrown: list[SeenDie], need: int) -> Ask:
    seeing = f"the camera sees {count_dice(len(thrown))} thrown, and this throw needs {need}"
    if len(thrown) > need:
        return Ask("too-many", f"{seeing}; throw again", _faces(thrown))
    return Ask("too-few", f"{seeing}; throw the rest", _faces(thrown))


def _new_throw(state: State, idle: list[SeenDie], moved: list[SeenDie]) -> Faces | Ask:
    banked, lying = Counter(state.turn.banked), Counter(_faces(idle))
    need = state.dice_to_throw
    thrown = _without_banked(moved, banked - lying, need)
    all_picked_up = not idle and all(seen.seen is not Seen.WAS_HIDDEN for seen in moved)
    if state.cargo_waiting and len(moved) == DICE and all_picked_up:
        if len(thrown) > need:
            return _faces(moved)
        why = "was that the cargo or a new turn? Enter the cargo, or stand and throw again"
        return Ask("whose-throw", why, _faces(thrown))
    if len(thrown) != need:
        return _wrong_count(thrown, need)
    if strays := lying - banked:
        left = listed([f"a {face}" for face in sorted(strays.elements())])
        return Ask("left-in-tray", f"the tray also holds {left}; clear it and throw again")
    return _faces(thrown)


def judge(state: State, snapshot: Snapshot, counted: frozenset[int], source: Source) -> Ruling:
    settled = all_counted(snapshot, counted)
    if snapshot.baseline or not state.person_to_play:
        return Ruling(settled)
    idle = [seen for seen in snapshot.dice if seen.id in counted and seen.seen is Seen.STAYED]
    moved = [seen for seen in snapshot.dice if seen not in idle]
    fresh = [seen for seen in moved if seen.id not in counted]
    if snapshot.problem and (fresh or snapshot.problem == "dark"):
        return Ruling(counted, ask=Ask(snapshot.problem, WHY[snapshot.problem], _faces(fresh)))
    if not fresh:
        slid = _faces([seen for seen in moved if seen.seen is Seen.SLID])
        if state.turn.throws and slid == state.turn.loose and len(slid) == len(moved):
            why = "the dice moved but show the same faces; if that was a throw, enter it"
            return Ruling(counted, ask=Ask("same-faces", why, slid))
        return Ruling(counted)
    faces = _new_throw(state, idle, moved)
    if isinstance(faces, Ask):
        set_aside = not Counter(_faces(fresh)) - Counter(state.turn.banked)
        return Ruling(counted, ask=None if set_aside and faces.problem == "too-few" else faces)
    if state.cargo_waiting and len(faces) == DICE and not state.after(Stand()).person_to_play:
        return Ruling(settled, Stand())
    return Ruling(settled, Throw(faces, source))
