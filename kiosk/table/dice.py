"""Which dice people are playing with, and the software dice."""

import random

from kiosk.rules.evening import DiceChoice
from kiosk.rules.events import Source, Throw
from kiosk.rules.game import Game


def source_in_play(game: Game | None, choice: DiceChoice, camera: Source | None) -> Source:
    """`camera` is the source that a working camera's throws are stored with."""
    if game and game.faces_owed:  # changing the dice must not buy different faces
        return Source.SOFTWARE
    if choice in (DiceChoice.ENTERED, DiceChoice.EACH_THROW):
        return Source.ENTERED
    return camera if camera and choice.uses_camera else Source.SOFTWARE


class SoftwareDice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def throw(self, game: Game) -> Throw:
        faces = list(game.faces_owed)
        while len(faces) < game.state.dice_to_throw:
            faces.append(self._random.randint(1, 6))
        return Throw(tuple(faces), Source.SOFTWARE)
