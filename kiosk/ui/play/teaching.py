"""Asking, once, what a logo or a numeral counts as."""

import io

import pygame
from pygame import FRect, Surface

from kiosk.table.view import View
from kiosk.text.language import tr
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import Size, centred
from kiosk.ui.play.scoring import EntryPad, die_keys
from kiosk.ui.theme import PANEL
from vision.dice import Emblem, Problem


def face_picture(size: Size, png: bytes) -> Surface:
    """Blank if the picture is damaged. The face is still recognised, as that goes by its ink."""
    try:
        return pygame.transform.smoothscale(pygame.image.load(io.BytesIO(png)).convert(), size)
    except (pygame.error, MemoryError):
        return Surface(size, pygame.SRCALPHA)


class FacePad(EntryPad):
    def __init__(self, context: PlayContext, emblem: Emblem) -> None:
        def teach(face: int, now: float) -> None:
            context.screens.close_all()
            context.inbox.put(context.view.learned_faces.taught(emblem, face), now)

        title, hint = tr("What does this count as?"), tr("The table will know it from now on.")
        super().__init__(context, die_keys(title, hint, [*range(1, 7)], teach)._replace(start=0))
        self._emblem = emblem

    def _draw_beside(self, page: Page, area: FRect) -> None:
        page.painter.box(area, PANEL)
        page.painter.art(face_picture, centred(area.center, min(area.size) - 40), self._emblem.png)


class UnknownFaces:
    def __init__(self) -> None:
        self._asked: set[tuple[float, int]] = set()
        """Dice that are still in the tray, by their tracker and their id."""

    def next_to_ask(self, view: View) -> Emblem | None:
        """Each die is asked about once, and not if an answer about another has covered it."""
        ask, sight = view.camera.ask, view.camera.sight
        if not (ask and sight and ask.problem is Problem.UNKNOWN_FACE) or sight.tray.rolling:
            return None
        lying = {(sight.tray.started, each.id): each.die for each in sight.tray.dice}
        self._asked &= lying.keys()
        for key, die in lying.items():
            if die.emblem and die.problem is Problem.UNKNOWN_FACE and key not in self._asked:
                self._asked.add(key)
                if not view.learned_faces.face_of(die.emblem):
                    return die.emblem
        return None
