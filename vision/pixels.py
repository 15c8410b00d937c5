"""The array types that the vision code passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's stubs do not carry element types through, so these two document rather than enforce.
Image: TypeAlias = NDArray[Any]
"""8-bit pixels, height x width x (blue, green, red)."""

Floats: TypeAlias = NDArray[Any]
"""Floating-point values. As a picture, 0 is black and 1 is white."""
