"""What the screen shows while the game loads. It has no words, and no right way up."""

from contextlib import suppress

import pygame
from pygame import Rect

from kiosk.ui.art import shapes
from kiosk.ui.art.dice import die
from kiosk.ui.art.sketch import around
from kiosk.ui.display import NoDisplayError, open_display
from kiosk.ui.theme import BRASS, CHALK, NIGHT

_DICE = (6, CHALK), (5, CHALK), (4, CHALK), (6, BRASS), (6, BRASS)


def show_title_picture(fullscreen: bool) -> None:
    """With no display it does nothing, and the start itself waits for one or says why not."""
    with suppress(NoDisplayError):
        screen = open_display(fullscreen)
        middle, side = screen.get_rect().center, min(screen.size) // 6
        screen.fill(NIGHT)
        helm = shapes.helm((side, side), BRASS)
        screen.blit(helm, helm.get_rect(center=middle))
        for place, (face, colour) in enumerate(_DICE):
            box = Rect(0, 0, side, side).move_to(
                center=around(middle, side * 1.5, place * 72 - 162)
            )
            screen.blit(die(box.size, face, colour), box)
        pygame.display.update([screen.get_rect()])
