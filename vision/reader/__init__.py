"""One picture to dice, with the chance of each face."""

from vision.reader.reader import Reader

__all__ = ["Reader"]
