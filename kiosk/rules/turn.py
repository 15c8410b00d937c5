"""One player's turn: banking and cargo."""

from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations_with_replacement

from kiosk.rules.illegal import Illegal, IllegalMoveError
from kiosk.rules.options import STANDARD, CargoReroll, Rules

DICE = 5
THROWS = 3
MIDNIGHT = 12
PAIR_BONUS, STRAIGHT_BONUS = 100, 500
Faces = tuple[int, ...]


def check_throw(faces: Faces, needed: int) -> None:
    for face in faces:
        if not 1 <= face <= 6:
            raise IllegalMoveError(Illegal.NO_SUCH_FACE, face)
    if len(faces) != needed:
        raise IllegalMoveError(Illegal.WRONG_COUNT, needed, len(faces))


@dataclass(frozen=True)
class Turn:
    rules: Rules = STANDARD
    throws: int = 0
    banked: Faces = ()
    loose: Faces = ()
    """The dice that are not banked, lowest first."""
    kept: Faces = ()
    """The cargo die that will sit out the next throw."""
    bust: bool = False
    five_alike: bool = False
    is_reported: bool = field(default=False, compare=False)
    """If so, the loose faces only stand in for dice that the table was never told."""
    limit: int = THROWS
    """How many throws this turn may have."""

    @property
    def known_loose(self) -> Faces:
        is_asked_for = self.has_crew and self.rules.cargo_reroll is CargoReroll.EITHER
        return self.loose if is_asked_for or not self.is_reported else ()

    @property
    def has_crew(self) -> bool:
        return len(self.banked) == len(self.rules.order)

    @property
    def throws_left(self) -> int:
        no_rethrow = self.has_crew and self.rules.cargo_reroll is CargoReroll.NONE
        return 0 if self.bust or self.five_alike or no_rethrow else self.limit - self.throws

    @property
    def dice_to_throw(self) -> int:
        return DICE - len(self.banked) - len(self.kept)

    @property
    def keepable(self) -> Faces:
        """The faces of which one may sit out the next throw."""
        allowed = (
            self.has_crew and self.throws_left and self.rules.cargo_reroll is CargoReroll.EITHER
        )
        return tuple(sorted(set(self.loose), reverse=True)) if allowed else ()

    @property
    def score(self) -> int:
        if not self.has_crew:
            return 0
        dice = set(self.banked + self.loose)
        if self.rules.straight_bonus and len(dice) == DICE == max(dice) - min(dice) + 1:
            return STRAIGHT_BONUS
        if self.rules.pair_bonus and self.loose in ((1, 1), (5, 5)):
            return PAIR_BONUS
        return sum(self.loose)

    @property
    def unbeatable(self) -> bool:
        """Whether no rethrow could better the cargo."""
        return self.score == possible_scores(self.rules)[-1]

    def keeping(self, face: int) -> "Turn":
        if self.rules.cargo_reroll is not CargoReroll.EITHER:
            raise IllegalMoveError(Illegal.KEEPING_NOT_ALLOWED)
        if not self.keepable:
            raise IllegalMoveError(Illegal.NO_CARGO_TO_KEEP)
        if face not in self.keepable:
            raise IllegalMoveError(Illegal.FACE_NOT_IN_CARGO, face)
        return replace(self, kept=(face,))

    def after(self, faces: Faces) -> "Turn":
        if len(faces) == 1 and self.keepable and not self.kept:
            if len(self.keepable) > 1:
                raise IllegalMoveError(Illegal.KEEP_FIRST, *self.keepable)
            return self.keeping(self.keepable[0]).after(faces)
        check_throw(faces, self.dice_to_throw)
        rules, banked, loose = self.rules, self.banked, sorted(faces + self.kept)
        if rules.five_of_a_kind and faces == faces[:1] * DICE:
            return Turn(rules, self.throws + 1, (), faces, five_alike=True, limit=self.limit)
        for face in rules.berths[len(banked) :]:
            if face not in loose:
                break
            loose.remove(face)
            banked += (face,)
        bust = rules.bust and banked == self.banked and not self.has_crew
        return Turn(rules, self.throws + 1, banked, tuple(loose), bust=bust, limit=self.limit)


@cache
def possible_scores(rules: Rules) -> tuple[int, ...]:
    """Every score that a turn can end on, lowest first."""
    cargoes = combinations_with_replacement(range(1, 7), 2)
    return tuple(sorted({0, *(Turn(rules, 1, rules.berths, cargo).score for cargo in cargoes)}))
