"""Names in other scripts. Each test chooses the system's fonts, so the machine's do not matter."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pygame
import pytest

from kiosk.ui import fonts
from kiosk.ui.fonts import Run, can_draw, runs_of
from kiosk.ui.lettering import fitted, lettering
from kiosk.ui.theme import CHALK

PYGAME_FONT = Path(pygame.__file__).with_name("freesansbold.ttf")
"""It has these letters, which ours lacks, and no Chinese."""
SAMI, ABKHAZ = "Ŋŧ", "Ҟҽ"


@pytest.fixture(autouse=True)
def system(tmp_path, monkeypatch):
    """The only folder of system fonts."""

    def forget():
        for cached in (fonts._system_fonts, fonts._system_font_for, fonts._system_runs, fitted):
            cached.cache_clear()

    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", [str(tmp_path)])
    forget()
    yield tmp_path
    forget()


def drawn(words):
    return pygame.image.tobytes(lettering((400, 50), words, 40, CHALK, "left", False)[0], "RGBA")


def test_our_own_letters_need_no_search():
    text = "Zoë, Łukasz, Борис and Νίκος \N{ALMOST EQUAL TO} 5\N{HORIZONTAL ELLIPSIS}"
    assert (can_draw(text), runs_of(text)) == (True, [Run(text)])
    assert any(drawn(text))
    assert fonts._system_fonts.cache_info().currsize == 0


def test_a_system_font_draws_only_the_letters_that_ours_lacks(system):
    (system / "Damaged-Sans-Bold.ttf").write_bytes(PYGAME_FONT.read_bytes()[:300])
    font = Path(shutil.copy(PYGAME_FONT, system))
    assert runs_of(f"{SAMI} {ABKHAZ} wins") == [Run(f"{SAMI} {ABKHAZ}", font), Run(" wins")]
    assert drawn(SAMI) != drawn(ABKHAZ)
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(can_draw, [SAMI, "李明", f"{ABKHAZ}李"])) == [True, False, False]


def test_arabic_runs_from_right_to_left(system):
    def width_of_left_letter(words):
        picture, _ = lettering((400, 50), words, 40, CHALK, "left", False)
        return min(map(tuple, pygame.mask.from_surface(picture).get_bounding_rects()))[2]

    shutil.copy(PYGAME_FONT, system)
    wide, narrow = "\N{ARABIC LETTER SEEN}", "\N{ARABIC LETTER HAMZA}"
    assert can_draw(wide + narrow)
    assert width_of_left_letter(wide + narrow) < width_of_left_letter(narrow + wide)


def test_stored_names_that_no_font_has_are_spelt_out_and_still_differ():
    assert not can_draw("李明")
    assert runs_of("李明") + runs_of("黎明") == [Run("LiMing#79b2"), Run("LiMing#11c3")]
    assert drawn("李明") == drawn("LiMing#79b2") != drawn("黎明")
