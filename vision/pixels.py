"""The array types that the vision code passes around, and how pictures are made smaller."""

from typing import Any, TypeAlias

import cv2
from numpy.typing import NDArray

# OpenCV's stubs do not carry element types through, so these two document rather than enforce.
Image: TypeAlias = NDArray[Any]
"""8-bit pixels, height x width x (blue, green, red)."""

Floats: TypeAlias = NDArray[Any]
"""Floating-point values. As a picture, 0 is black and 1 is white."""

Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""


def shrink(image: Image, width: int, height: int) -> Image:
    """Resize without aliasing: halving averages each four pixels, and is quick."""
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        rows, columns = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(image, (columns, rows), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR)


def shrink_to_fit(image: Image, longest: int) -> Image:
    height, width = image.shape[:2]
    scale = min(longest / max(height, width), 1)
    return shrink(image, max(round(width * scale), 1), max(round(height * scale), 1))
