"""One player's turn: banking and cargo."""

from dataclasses import dataclass

DICE = 5
THROWS = 3
BERTHS = (6, 5, 4)
BERTH_NAMES = ("Ship", "Captain", "Crew")
MIDNIGHT = 12
Faces = tuple[int, ...]


class IllegalMoveError(ValueError):
    """The game cannot take this now. The message says why, in a player's words."""


def count_dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


@dataclass(frozen=True)
class Turn:
    throws: int = 0
    banked: Faces = ()
    loose: Faces = ()
    """The dice of the latest throw that were not banked, lowest first."""

    @property
    def has_crew(self) -> bool:
        return self.banked == BERTHS

    @property
    def throws_left(self) -> int:
        return THROWS - self.throws

    @property
    def dice_to_throw(self) -> int:
        return DICE - len(self.banked)

    @property
    def score(self) -> int:
        return sum(self.loose) if self.has_crew else 0

    def after(self, faces: Faces) -> "Turn":
        for face in faces:
            if not 1 <= face <= 6:
                raise IllegalMoveError(f"a die shows 1 to 6, not {face}")
        if len(faces) != self.dice_to_throw:
            raise IllegalMoveError(f"this throw needs {self.dice_to_throw} dice, not {len(faces)}")
        banked, loose = self.banked, sorted(faces)
        for face in BERTHS[len(banked) :]:
            if face not in loose:
                break
            loose.remove(face)
            banked += (face,)
        return Turn(self.throws + 1, banked, tuple(loose))
