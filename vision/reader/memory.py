"""The dice lately seen at a table, with which new ones are compared."""

from collections.abc import Sequence

from vision.dice import Lie
from vision.pixels import Image
from vision.reader.looking import Mark

_MOST_DICE = 20  # four throws, after which new dice or a moved camera have replaced the old
_BEYOND_DOUBT = 5.0  # log odds of being a die
_SAME_PLACE = 0.2  # die widths


class DiceMemory:
    def __init__(self) -> None:
        self._dice: list[Mark] = []
        self._shape: tuple[int, ...] = ()

    def other_than(self, image: Image, marks: Sequence[Mark]) -> list[Mark]:
        """A die that is read again and again must not vouch for itself."""
        return [
            die
            for die in (self._dice if image.shape == self._shape else ())
            if all(die.spot.distance(m.spot) > _SAME_PLACE * m.spot.size for m in marks)
        ]

    def note(self, image: Image, marks: Sequence[Mark]) -> None:
        """Dice are kept by their own looks alone, so that a wrong memory cannot keep itself."""
        flat = [m for m in marks if m.evidence > _BEYOND_DOUBT and m.lies[Lie.FLAT] > 0.5]
        self._dice, self._shape = (self.other_than(image, flat) + flat)[-_MOST_DICE:], image.shape
