import gettext
import re

import pygame
import pytest

from kiosk.text import language
from kiosk.ui.lettering import ELLIPSIS, fitted
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter
from kiosk.ui.window import Window
from tests.drawn import texts_in
from tests.screenshots import NAMES, SIZES, tour

NEVER_TRANSLATED = re.compile(
    "|".join([*NAMES, *(name[:9] for name in NAMES), r"The Jolly Bosun|ROLL|STAND|FIX|To_|áöñ"])
    + r"|Winter Cup|Thursday League|http://\S+|Deutsch| und |Dez\.|Using the last good.*"
)


class PseudoLanguage(gettext.NullTranslations):
    """Every message is 40% longer, and marked so that text which bypassed it stands out."""

    def gettext(self, message):
        letters = len(re.sub("{.*?}", "", message))
        return f"«{message}{(' ewa nomo' * 20)[: max(round(letters * 0.4 + 0.49) - 2, 0)]}»"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def texts_on(pages, rig):
    now, app = rig.clock.now, rig.app
    for page in pages:
        page.begin()
        app.router.draw(page, now)
        page.finish(
            rig.view.settings.pub_name, app.health.notice(now), app.router.legend(now, True)
        )
        yield from ((page.painter, mark) for mark in texts_in(page.painter))


def check_fit(name, rig, pages):
    for painter, mark in texts_on(pages, rig):
        words, pixels, *_, heavy = mark.details
        _, lines = fitted(words, *painter.pixels(mark.box).size, pixels, heavy)
        assert painter.stage.contains(mark.box), (name, words)
        is_cut = ELLIPSIS in lines[-1] and ELLIPSIS not in words
        assert not is_cut or any(len(long) > 12 and long in words for long in NAMES), (name, words)


@pytest.fixture
def pages():
    return [Page(Painter(pygame.Surface(size))) for size in SIZES]


def test_a_language_40_percent_longer_is_clipped_nowhere_and_nothing_bypasses_it(
    monkeypatch, pages
):
    real, pseudo = language.translations, PseudoLanguage()
    monkeypatch.setattr(
        language, "translations", lambda code: pseudo if code == "de" else real(code)
    )
    for name, rig in tour((400, 240), 10, solves=False, language="de"):
        check_fit(name, rig, pages)
        for mark in texts_in(rig.painter):
            words = mark.details[0]
            while (outside := re.sub("«[^«»]*»", "", words)) != words:
                words = outside
            assert not re.search(r"[^\W\d]{2}", NEVER_TRANSLATED.sub("", words)), (name, words)


def test_german_fits_and_redrawing_only_what_changed_leaves_no_trace(pages):
    for name, rig in tour((480, 854), 2, solves=False, language="de"):
        painter = rig.painter
        patched = pygame.image.tobytes(painter.surface, "RGB")
        painter.forget()
        painter.finish()
        assert patched == pygame.image.tobytes(painter.surface, "RGB"), name
        check_fit(name, rig, pages)


def test_a_4k_display_is_given_a_1080p_canvas(monkeypatch):
    modes = []
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160)])
    monkeypatch.setattr(pygame.display, "set_mode", lambda *mode: modes.append(mode))
    Window(fullscreen=True).close()
    assert modes == [([1920, 1080], pygame.FULLSCREEN | pygame.SCALED)]


def test_a_window_dragged_down_to_nothing_still_draws(make_rig, rig):
    rig.press("roll roll")
    pygame.display.set_mode((3, 2))
    rig.wait(0.5)
    assert "Player 1" in rig.text
