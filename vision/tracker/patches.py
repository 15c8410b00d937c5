"""A small grey picture of one die, to tell cheaply whether it still lies just as it did."""

import cv2
import numpy as np

from vision.pixels import Floats, Image

_DIE_PIXELS = 20


def cut_patch(image: Image, at: complex, across: complex, slack: int = 0) -> Floats:
    """The die's face, and `slack` pixels of the patch's own scale all round it.

    `across` is as long as the die is wide, and points along the tray, however that has turned.
    """
    side = _DIE_PIXELS + 2 * slack + 2  # the outermost pixels only feed the blur
    step = across / _DIE_PIXELS / 2  # cut at twice the size and then halved, against aliasing
    corner = at - complex(1, 1) * step * (side - 0.5)
    matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = cv2.warpAffine(
        image, matrix, (2 * side, 2 * side), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    small = cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return cv2.GaussianBlur(grey, (3, 3), 0)[1:-1, 1:-1]


def likeness(patch: Floats, image: Image, at: complex, across: complex, slack: int) -> float:
    """Their best correlation, up to 1, whatever the brightness."""
    around = cut_patch(image, at, across, slack)
    return float(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max())
