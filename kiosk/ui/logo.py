"""The pub's logo, from a picture in the data folder."""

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
        """Raises OSError or ValueError for a file that is no picture, or is too large."""
        from PIL import Image, ImageOps, ImageStat  # here, as most tables have no logo

        try:
            file = Image.open(path)
        except Image.DecompressionBombError as error:
            raise ValueError(path) from error
        with file:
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
            seen = [(f.stat().st_mtime_ns, f) for f in files if f.name.casefold() in FILE_NAMES]
        if seen != self._seen:
            self._seen, self.logo, self.bad_file = seen, None, None
            try:
                self.logo = Logo(max(seen)[1]) if seen else None
            except (OSError, ValueError, ZeroDivisionError):
                self.bad_file = max(seen)[1]
