"""Service jobs that touch the disk or the machine, and so take a while."""

from concurrent.futures import Future
from datetime import datetime

from hardware.buttons import Button
from kiosk.text.language import tr
from kiosk.ui.page import Page
from kiosk.ui.screen import Action, ScreenStack
from kiosk.ui.service.context import Outcome, ServiceContext
from kiosk.ui.widgets.dials import DIGITS, Dials
from kiosk.ui.widgets.question import Question, tell


class JobProgress(Question):
    def __init__(self, screens: ScreenStack, title: str, outcome: Future[Outcome]) -> None:
        actions = {Button.FIX: screens.back, Button.ROLL: Action(tr("OK"), screens.back.run)}
        super().__init__(title, tr("Working\N{HORIZONTAL ELLIPSIS}"), actions)
        self._outcome = outcome

    @property
    def is_busy(self) -> bool:
        return not self._outcome.done()

    def draw(self, page: Page, now: float) -> None:
        if self._outcome.done():
            self.words = self._outcome.result().words
        super().draw(page, now)


def show_job(context: ServiceContext, title: str, outcome: Future[Outcome]) -> None:
    context.screens.push(JobProgress(context.screens, title, outcome))


def open_clock(context: ServiceContext, now: float) -> None:
    screens, title = context.screens, tr("Date and time")

    def set_to(values: tuple[int, ...], now: float) -> None:
        day, month, year, hour, tens, minutes = values
        try:
            moment = datetime(year, month, day, hour, tens * 10 + minutes)
        except ValueError:
            tell(screens, tr("Not changed"), tr("That month has no day {day}.", day=day))
        else:
            show_job(context, title, context.controls.set_clock(moment))

    then = context.controls.local_time()
    year = max(then.year, 2026)
    dials = [
        (range(1, 32), then.day),
        (range(1, 13), then.month),
        (range(max(year - 5, 2026), year + 11), year),
        (range(24), then.hour),
        (range(6), then.minute // 10),
        (DIGITS, then.minute % 10),
    ]
    captions = tr("Day"), tr("Month"), tr("Year"), tr("Hour"), tr("Tens"), tr("Minutes")
    words = tr("Records for tonight and this month go by this clock.")
    screens.push(Dials(screens, title, words, dials, set_to, captions))
