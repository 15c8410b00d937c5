"""Whether a whole picture is fit to read, so that "no dice" can be told from "cannot see"."""

import cv2
import numpy as np

from vision.pixels import Image, shrink_to_fit

_DARK = 20  # of 255
_STRONG_EDGE = 45
_SHARP_SHARE = 0.24


def is_dark(image: Image) -> bool:
    plainly_lit = image[::32, ::32].mean() > 2 * _DARK
    return not plainly_lit and bool(cv2.blur(shrink_to_fit(image, 240), (3, 3)).max() < _DARK)


def is_blurred(image: Image) -> bool:
    """The picture has strong edges, and every one of them is spread over many pixels."""
    grey = cv2.blur(cv2.cvtColor(shrink_to_fit(image, 640), cv2.COLOR_BGR2GRAY), (3, 3))
    narrow, wide = (
        int(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((span, span), np.uint8)).max())
        for span in (3, 25)
    )
    return wide > _STRONG_EDGE and narrow < wide * _SHARP_SHARE
