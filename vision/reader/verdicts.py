"""From what the networks say of a mark to a die, and the reason for any doubt."""

import math
from dataclasses import dataclass

from vision.dice import Die, Lie, Problem
from vision.pixels import Image
from vision.reader.finder import Spot
from vision.reader.inputs import EMBLEM
from vision.reader.looking import Mark

# Set on simulated throws and real photos; they depend on the weights.
_AGREED_FACE, _SURE_FACE, _PLAIN_FACE = 0.8, 0.92, 0.985
_SURE_FACE_AT_A_TABLE = 0.96  # there a doubt is cheap, as it is asked about only if it matters
_TOO_COVERED, _TOO_BLURRED = 0.5, 0.75  # blur also makes the face less sure, but a cover may not
# Log odds. Between the first two, the reader is not sure whether a mark is a die.
SURE_NOT_DIE, SURE_DIE = 1.5, 4.5
LIKELY_DIE, _PLAIN_DIE = 3.5, 6.0
_TIPPED, _STACKED = 0.0, 0.5
_PLAINLY_FLAT, _PLAINLY_ALONE = -2.5, -1.5
_PERHAPS_AN_EMBLEM = 0.12
_ROOM_FOR_PIPS, _AT_THE_EDGE = 0.4, 0.6  # die widths from the edge of the picture


def _odds_of_looking_tipped(mark: Mark) -> float:
    return math.log((mark.lies[Lie.COCKED] + 1e-4) / (mark.lies[Lie.FLAT] + 1e-4))


@dataclass(frozen=True, eq=False)
class Verdict:
    mark: Mark
    evidence: float
    """Log odds that it is a die, with the other dice taken into account."""
    tipping: float
    """What its lean among the others adds to the log odds that it is cocked."""
    at_table: bool

    @property
    def _cocking(self) -> float:
        return _odds_of_looking_tipped(self.mark) + self.tipping

    @property
    def is_plain(self) -> bool:
        """Whether more looks would change nothing."""
        mark = self.mark
        return bool(
            min(self.evidence, mark.evidence + 1) > _PLAIN_DIE
            and mark.faces.max() > _PLAIN_FACE
            and mark.lies[Lie.FLAT] > 0.7
            and self._cocking < _PLAINLY_FLAT
            and mark.stacking < _PLAINLY_ALONE
        )

    @property
    def may_be_a_flat_emblem(self) -> bool:
        mark = self.mark
        lies_flat = self._cocking < _TIPPED and mark.stacking < _STACKED
        return bool(lies_flat and mark.faces[EMBLEM] > _PERHAPS_AN_EMBLEM)

    @property
    def chance_of_a_die(self) -> float:
        return 1 / (1 + math.exp(LIKELY_DIE - self.evidence))

    def from_above(self, image: Image) -> tuple[Image, Spot]:
        """A picture in which its top face is square, and the place of that face."""
        return image, self.mark.spot

    def die(self, image: Image) -> Die:
        spot, faces = self.mark.spot, self.mark.faces
        chances = faces[:EMBLEM] + faces[EMBLEM] / 6
        return Die(
            face=int(chances.argmax()) + 1,
            x=spot.x,
            y=spot.y,
            size=spot.size,
            confidence=float(chances.max()) * self.chance_of_a_die,
            problem=self.problem(image),
            chances=tuple(chances.tolist()),
        )

    def problem(self, image: Image) -> Problem | None:
        mark, spot, lies = self.mark, self.mark.spot, self.mark.lies
        if self.evidence <= LIKELY_DIE:
            return Problem.UNCLEAR
        height, width = image.shape[:2]
        from_edge = min(spot.x, spot.y, width - spot.x, height - spot.y) / spot.size
        if from_edge < _ROOM_FOR_PIPS:  # half of a 4 is a perfect side-by-side 2
            return Problem.OUT_OF_FRAME
        if lies[Lie.COVERED] / _TOO_COVERED + lies[Lie.BLURRED] / _TOO_BLURRED > 1:
            if lies[Lie.BLURRED] > lies[Lie.COVERED]:
                return Problem.BLURRED
            return Problem.OUT_OF_FRAME if from_edge < _AT_THE_EDGE else Problem.COVERED
        if mark.stacking > _STACKED:
            return Problem.STACKED
        if self._cocking > _TIPPED:
            return Problem.COCKED
        chance_it_is_flat = 1 / (1 + math.exp(self._cocking - _TIPPED))
        if self.evidence <= SURE_DIE or self.chance_of_a_die * chance_it_is_flat < 0.5:
            return Problem.UNCLEAR
        if mark.faces[EMBLEM] > 0.5:
            return Problem.UNKNOWN_FACE
        # Glare can fool one network completely, but seldom both.
        both = mark.agreement > _AGREED_FACE or mark.faces.max() > _PLAIN_FACE
        sure = _SURE_FACE_AT_A_TABLE if self.at_table else _SURE_FACE
        return None if mark.faces.max() > sure and both else Problem.UNCLEAR
