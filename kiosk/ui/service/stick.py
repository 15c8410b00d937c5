"""All that goes to or comes from a USB stick."""

from collections.abc import Callable
from concurrent.futures import Future

from hardware.buttons import Button
from kiosk.text.language import tr
from kiosk.ui.screen import Action, Actions
from kiosk.ui.service.context import Outcome, ServiceContext
from kiosk.ui.service.jobs import JobProgress, show_job
from kiosk.ui.service.name_import import NameImport
from kiosk.ui.widgets.chooser import Item


class _CheckedBackup(JobProgress):
    def __init__(self, context: ServiceContext) -> None:
        super().__init__(context.screens, tr("Restore a backup"), context.controls.check_backup())
        self._context = context

    def actions(self, now: float) -> Actions:
        if not (self._outcome.done() and self._outcome.result().worked):
            return super().actions(now)
        return {
            Button.ROLL: Action(tr("Restore"), self._restore, held=True),
            Button.FIX: self._context.screens.back,
        }

    def _restore(self, now: float) -> None:
        self._context.screens.pop()
        show_job(self._context, self.title, self._context.controls.restore_backup())


def stick_items(context: ServiceContext) -> list[Item]:
    controls = context.controls

    def job(label: str, hint: str, start: Callable[[], Future[Outcome]]) -> Item:
        return Item(label, hint, lambda now: show_job(context, label, start()), once=True)

    return [
        job(
            tr("Export history"),
            tr("Every game, and the league's tables."),
            controls.export_history,
        ),
        Item(
            tr("Import names"),
            tr("From a file called names.csv or names.txt."),
            lambda now: context.screens.push(NameImport(context)),
            once=True,
        ),
        job(
            tr("Import logo and voice"),
            tr("From logo.png, and a folder called voice."),
            controls.import_look,
        ),
        job(
            tr("Back up everything"),
            tr("Games, names and settings, with the PIN."),
            controls.back_up,
        ),
        Item(
            tr("Restore a backup"),
            tr("It is checked first, and what is here now is kept."),
            lambda now: context.screens.push(_CheckedBackup(context)),
        ),
        job(
            tr("Support file"),
            tr("For whoever built the table. It has no PIN."),
            controls.support_file,
        ),
    ]
