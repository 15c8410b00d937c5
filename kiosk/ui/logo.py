"""The pub's logo, from a picture in the data folder."""

import warnings
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import Rect, Surface

from kiosk.ui.painter import Size
from kiosk.ui.theme import CHALK

FILE_NAMES = ("logo.png", "logo.jpg", "logo.jpeg")
MOST_MEGAPIXELS = 25
_LONGEST_SIDE = 512
_DARK = 90
"""A logo whose mean grey is below this gets a pale plate to stand on."""


class Logo:
    def __init__(self, path: Path) -> None:
        """For a file that is damaged or too large, Pillow may raise any kind of exception."""
        from PIL import Image, ImageOps, ImageStat  # here, as most tables have no logo

        with warnings.catch_warnings(action="ignore"), Image.open(path) as file:
            if file.width * file.height > MOST_MEGAPIXELS * 1e6:
                raise ValueError(file.size)
            file.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            image = (ImageOps.exif_transpose(file) or file).convert("RGBA")
        image = image.crop(image.getchannel("A").getbbox())
        self._is_dark = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean[0] < _DARK
        self._surface = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
        self.aspect = image.width / image.height

    def picture(self, size: Size) -> Surface:
        picture, whole = Surface(size, pygame.SRCALPHA), Rect((0, 0), size)
        margin = min(size) // 5 * self._is_dark
        place = self._surface.get_rect().fit(whole.inflate(-margin, -margin))
        if self._is_dark:
            pygame.draw.rect(
                picture, CHALK, place.inflate(margin, margin), border_radius=margin // 2
            )
        picture.blit(pygame.transform.smoothscale(self._surface, place.size), place)
        return picture


def _changed_at(file: Path) -> int:
    """Zero for a link that leads nowhere, so that any real picture is newer."""
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0


class LogoFile:
    def __init__(self, folder: Path | None) -> None:
        self.logo: Logo | None = None
        self.bad_file: Path | None = None
        self._folder, self._seen = folder, list[tuple[int, Path]]()

    def look_for_changes(self) -> None:
        """Of several, the newest is used."""
        seen = []
        with suppress(OSError):
            files = self._folder.iterdir() if self._folder else ()
            seen = [(_changed_at(f), f) for f in files if f.name.casefold() in FILE_NAMES]
        if seen != self._seen:
            self._seen, self.logo, self.bad_file = seen, None, None
            try:
                self.logo = Logo(max(seen)[1]) if seen else None
            except Exception:  # no file may keep the table from starting
                self.bad_file = max(seen)[1]
