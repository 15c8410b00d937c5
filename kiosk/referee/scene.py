"""One rest of the tray, sorted into the dice that were thrown and those that were not."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kiosk.referee.rulings import Memory
from kiosk.rules.contest import Stage
from kiosk.rules.state import State
from kiosk.rules.turn import DICE, Faces
from vision.snapshot import Seen, SeenDie, Snapshot

_A_DIE = 0.6  # the confidence below which a doubtful mark may be nothing at all
Dice = Sequence[SeenDie]


def faces_of(dice: Iterable[SeenDie]) -> Faces:
    return tuple(sorted(seen.die.face for seen in dice))


class Scene:
    def __init__(self, state: State, snapshot: Snapshot, memory: Memory) -> None:
        self.state, self.snapshot, self.memory = state, snapshot, memory
        self.need = state.dice_to_throw
        self.old = [seen for seen in snapshot.dice if seen.id in memory.counted]
        self.moved = [seen for seen in self.old if seen.seen is not Seen.STAYED]
        uncounted = [seen for seen in snapshot.dice if seen not in self.old]
        self.smudges = [s for s in uncounted if s.die.problem and s.die.confidence < _A_DIE]
        self.fresh = [seen for seen in uncounted if seen not in self.smudges]
        self.arrived = [seen for seen in self.fresh if seen.seen is Seen.NEW]
        self.rolled = any(seen.rolled for seen in self.fresh)
        self._lying, self._banked = Counter(faces_of(self.old)), Counter(state.turn.banked)
        loose = Counter(state.turn.loose)
        self.loose_untouched = bool(loose) and loose <= self._lying
        """The dice that are to be thrown next have not been picked up."""
        self.missing = self._banked - (self._lying - loose if self.loose_untouched else self._lying)
        """The banked faces that are not in the tray."""

    @property
    def cleared(self) -> bool:
        turn = self.state.turn
        left = [s for s in self.old if s.die.face in turn.banked + turn.loose and not s.die.problem]
        return not left and not self.snapshot.obstructed

    @property
    def only_put_down(self) -> bool:
        """Whether the fresh dice could be ones that a hand has put back as they were."""
        state, spare = self.state, self._banked
        if not state.turn.throws and state.scores and state.stage is not Stage.OPENING:
            spare = Counter(state.scores[-1].turn.banked)
        elif self.memory.by_hand:
            spare = spare + (Counter(state.turn.loose) - (self._lying - self._banked))
        return not self.rolled and Counter(faces_of(self.fresh)) <= spare

    @property
    def one_strayed(self) -> bool:
        """A lone die has come, showing the face of the only banked die that is not in the tray."""
        lone = self.state.cargo_waiting and len(self.fresh) == 1
        return lone and self.missing == Counter(faces_of(self.fresh))

    @property
    def knocked(self) -> int | None:
        """The face of a banked die that went just as one die too many came."""
        gone = list((self.missing & (Counter(self.memory.lying) - self._lying)).elements())
        hit = len(gone) == 1 and self.rolled and len(self.fresh) == self.need + 1
        return gone[0] if hit else None

    @property
    def thrown(self) -> list[SeenDie]:
        fresh = self.fresh
        if self.memory.waiting and len(fresh) == self.need + 1 and len(self.arrived) == 1:
            (turned_back,) = self.arrived
            if not turned_back.rolled and self.missing[turned_back.die.face]:
                return [seen for seen in fresh if seen is not turned_back]
        # A throw that was not seen to roll can show a face that was there before, and seem slid.
        slid = [seen for seen in self.moved if seen.seen is Seen.SLID] if self.arrived else []
        if self.state.cargo_waiting and len(fresh) + len(slid) == DICE:
            by_a_finger = self.rolled and len(fresh) == self.need
            return fresh if by_a_finger else fresh + slid
        needed = self._banked - (self._lying - Counter(faces_of(slid)))
        for seen in list(slid):
            if needed[seen.die.face]:
                needed[seen.die.face] -= 1
                slid.remove(seen)
        return fresh + slid if len(fresh) + len(slid) == self.need else fresh

    def kept_die(self, thrown: Dice) -> int | None:
        """The cargo die that sat out a throw of one."""
        lying = Counter(faces_of(seen for seen in self.old if seen not in thrown))
        keepable = self.state.turn.keepable
        beyond_banked = [face for face in keepable if lying[face] > self._banked[face]]
        # With the banked dice out of the tray, a lone 6, 5 or 4 that is left is the cargo's.
        kept = beyond_banked or [face for face in keepable if lying[face] == lying.total() == 1]
        return kept[0] if len(kept) == len(thrown) == 1 and not self.loose_untouched else None

    def left_unthrown(self, thrown: Dice) -> Faces:
        """Dice of the last throw that are neither banked nor thrown again."""
        latest = [s for s in self.old if s.id in self.memory.latest and s not in thrown]
        left = (Counter(faces_of(latest)) - self._banked) & Counter(self.state.turn.loose)
        return tuple(sorted(left.elements()))
