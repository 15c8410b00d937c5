"""Which font file has a text's letters: ours, or else one of the system's.

Any thread may call these, with no display. The system's fonts are listed only when first needed.
"""

import os
import threading
import unicodedata
import zlib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import font_source_serif_pro
import pygame.freetype
from anyascii import anyascii

SYSTEM_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "$WINDIR/Fonts"),
)
_NOT_FOR_TEXT = ("lastresort", "color")  # one has a box for every letter; the others need colour
_FREETYPE = threading.Lock()


class Run(NamedTuple):
    """A part of a line that is drawn in one font."""

    text: str
    system_font: Path | None = None


def our_font(heavy: bool) -> Path:
    # In the TrueType files, whatever follows a % is drawn on top of it.
    name = f"SourceSerifPro-{'Black' if heavy else 'Semibold'}.otf"
    return Path(font_source_serif_pro.font_directory, name)


def _has_letters(file: Path, text: str) -> bool:
    with _FREETYPE:
        pygame.freetype.init()
        try:
            font = pygame.freetype.Font(file, 20, ucs4=True)
            return font.scalable and all(font.get_metrics(text))
        except (OSError, RuntimeError):  # it is damaged, or has been deleted
            return False


@lru_cache(4000)
def _is_ours(letter: str) -> bool:
    return letter.isascii() or _has_letters(our_font(heavy=False), letter)


def _preference(file: Path) -> tuple[bool, bool, bool, int, Path]:
    """Upright, bold and plain first. Of those, the most usual style has the shortest name."""
    name = file.stem.lower()
    is_slanted = "italic" in name or "oblique" in name
    return is_slanted, "bold" not in name, "sans" not in name, len(name), file


@cache
def _system_fonts() -> list[Path]:
    files = (
        Path(folder, name)
        for top in SYSTEM_FOLDERS
        for folder, _, names in os.walk(os.path.expanduser(os.path.expandvars(top)))  # noqa: PTH111
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc"))
        and not any(word in name.lower() for word in _NOT_FOR_TEXT)
    )
    return sorted(files, key=_preference)


@lru_cache(2000)
def _system_font_for(letter: str) -> Path | None:
    return next((file for file in _system_fonts() if _has_letters(file, letter)), None)


def _with_their_marks(text: str) -> list[str]:
    """Each letter, with the accents and vowel signs that must be drawn in the same font."""
    letters: list[str] = []
    for sign in text:
        if letters and unicodedata.category(sign).startswith("M"):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def _stretches(text: str) -> Iterator[tuple[bool, str]]:
    """Whether our font has each stretch. Words that it lacks stay together, to keep their order."""
    letters = _with_their_marks(text)
    ours = [all(map(_is_ours, letter)) for letter in letters]
    for n in range(1, len(letters) - 1):
        if letters[n] == " " and not (ours[n - 1] or ours[n + 1]):
            ours[n] = False
    for is_ours, pairs in groupby(zip(ours, letters, strict=True), key=lambda pair: pair[0]):
        yield is_ours, "".join(letter for _, letter in pairs)


@lru_cache(1000)
def _system_runs(text: str) -> list[Run] | None:
    """In one font if possible, so that letters can join. None if some letter is in no font."""
    letters = _with_their_marks(text)
    if (first := _system_font_for(letters[0])) and _has_letters(first, text):
        return [Run(text, first)]
    if all(map(_system_font_for, letters)):
        return [Run("".join(part), file) for file, part in groupby(letters, _system_font_for)]
    return None


def _stand_in(text: str) -> Run:
    """Its Latin spelling, and a checksum, since different names can have the same spelling."""
    return Run(f"{anyascii(text)}#{zlib.crc32(text.encode(errors='replace')) % 0x10000:04x}")


def runs_of(text: str) -> list[Run]:
    if text.isascii() or all(map(_is_ours, text)):
        return [Run(text)]
    return [
        run
        for is_ours, part in _stretches(text)
        for run in ([Run(part)] if is_ours else _system_runs(part) or [_stand_in(part)])
    ]


def can_draw(text: str) -> bool:
    """Whether this machine has a font for every letter."""
    return all(is_ours or _system_runs(part) for is_ours, part in _stretches(text))
