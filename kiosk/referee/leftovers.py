"""Where a hypothesis has this turn's dice, as the next ones land."""

from collections import Counter
from typing import NamedTuple

from kiosk.referee.bursts import Burst, ids_of
from kiosk.referee.chances import CERTAIN, Chance, people
from kiosk.referee.hypotheses import Hypothesis
from kiosk.rules.contest import Stage
from kiosk.rules.turn import Faces, Turn


class Leftovers(NamedTuple):
    """Each `Counter` is of faces."""

    lying: Counter[int]
    unbanked: Counter[int]
    """Those that are lying, and should have been picked up for another throw."""
    crew_out: Counter[int]
    loose_out: Counter[int]
    crew_place: str | None
    """Whether any banked die is in the tray, if only under an arm. None if none is banked."""
    part_lying: int
    """How many dice of an unfinished throw are lying."""
    picked_up: str
    """How many of the dice that are not banked are known to have left the tray."""
    says_nothing: bool

    @classmethod
    def of(cls, hypothesis: Hypothesis, burst: Burst) -> "Leftovers":
        turn, state, part = hypothesis.latest_turn, hypothesis.state, hypothesis.part
        own = [each for each in burst.others if each.id in hypothesis.in_play]
        lying = Counter(each.die.face for each in own if not each.hidden)
        loose = Counter(e.die.face for e in own if e.id in hypothesis.loose and not e.hidden)
        banked, unbanked = Counter(turn.banked), Counter(turn.loose)
        is_there = any(each.die.face in banked and each.id not in hypothesis.loose for each in own)
        in_view = ids_of(each for each in burst.others if not each.hidden)
        there = Counter(each.die.face for each in own)
        gone = max((unbanked - there).total(), len(hypothesis.loose - ids_of(own)))
        picked_up = "none" if not gone else "all" if gone >= unbanked.total() else "some"
        return cls(
            lying,
            ((lying - banked) | loose) & unbanked,
            banked - lying,
            Counter() if part or hypothesis.slips else unbanked - (lying - banked),
            None if not banked else "in_tray" if is_there else "out",
            len(in_view & ids_of(part.dice + part.awaited)) if part else 0,
            "some" if part or hypothesis.slips else picked_up,
            # The dice of a throw for first are left lying, to be compared.
            bool(burst.away or state.stage is Stage.OPENING or not (turn.throws or part)),
        )

    def with_found(self, faces: Faces, turn: Turn) -> "Leftovers":
        """With dice that lay untouched while the camera was away, and so have new ids."""
        lying = self.lying + Counter(faces)
        return self._replace(
            lying=lying, unbanked=(lying - Counter(turn.banked)) & Counter(turn.loose)
        )

    def chance(self, loose_row: str, crew_row: str) -> Chance:
        if self.says_nothing:
            return CERTAIN
        left = ("none", "one", "more")[min(self.unbanked.total() + self.part_lying, 2)]
        chance = people("left_lying", loose_row, left)
        return chance * people("crew", crew_row, self.crew_place) if self.crew_place else chance

    def chance_while(self, handling: str) -> Chance:
        if self.says_nothing:
            return CERTAIN
        chance = people("picked_up", handling, self.picked_up)
        return chance * people("crew", "handling", self.crew_place) if self.crew_place else chance
