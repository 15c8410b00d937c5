"""The dice lately seen at a table, with which new ones are compared."""

from collections.abc import Sequence

from vision.dice import Lie
from vision.pixels import Image
from vision.reader.inputs import EMBLEM
from vision.reader.looking import Mark

_COMPARED_DICE = 20  # four throws, after which new dice or a moved camera have replaced the old
_MOST_DICE = 60  # enough for every face of a set to have come up
_PLAIN_PIPS = 0.99
_BEYOND_DOUBT = 5.0  # log odds of being a die
_SAME_PLACE = 0.2  # die widths


class DiceMemory:
    def __init__(self) -> None:
        self._dice: list[Mark] = []
        self._shape: tuple[int, ...] = ()

    @property
    def pip_faces(self) -> frozenset[int]:
        """Those that have lately been seen as pips."""
        plain = (die.faces for die in self._dice if die.faces[:EMBLEM].max() > _PLAIN_PIPS)
        return frozenset(int(faces.argmax()) + 1 for faces in plain)

    def forget_dice(self) -> None:
        self._dice = []

    def other_than(self, image: Image, marks: Sequence[Mark]) -> list[Mark]:
        """A die that is read again and again must not vouch for itself."""
        return self._elsewhere(image, marks)[-_COMPARED_DICE:]

    def _elsewhere(self, image: Image, marks: Sequence[Mark]) -> list[Mark]:
        return [
            die
            for die in (self._dice if image.shape == self._shape else ())
            if all(die.spot.distance(m.spot) > _SAME_PLACE * m.spot.size for m in marks)
        ]

    def note(self, image: Image, marks: Sequence[Mark]) -> None:
        """Dice are kept by their own looks alone, so that a wrong memory cannot keep itself."""
        flat = [m for m in marks if m.evidence > _BEYOND_DOUBT and m.lies[Lie.FLAT] > 0.5]
        self._dice, self._shape = (self._elsewhere(image, flat) + flat)[-_MOST_DICE:], image.shape
