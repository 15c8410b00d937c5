"""The names on a stick are shown, and none is added until the landlord says so."""

from collections.abc import Iterator
from functools import partial

from kiosk.club.people import Listing
from kiosk.table.commands import AddNames
from kiosk.text.language import tr, tr_plural
from kiosk.text.service import added
from kiosk.ui.fonts import can_draw
from kiosk.ui.service.context import Outcome, ServiceContext
from kiosk.ui.service.jobs import JobProgress
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import tell


class _FoundNames(Menu):
    timeout = 300.0

    def __init__(self, context: ServiceContext, found: Outcome) -> None:
        super().__init__(context.screens, tr("Names on the stick"), lambda: list(self._items()))
        self._context, self._stick_words = context, found.words
        self._obstacles = {name: self._obstacle(name) for name in found.names}
        self._wanted = {name for name, obstacle in self._obstacles.items() if not obstacle}

    def _obstacle(self, name: str) -> str:
        roster = self._context.view.roster
        if not roster.admits(roster.player_called(name)):
            return tr("Banned")
        if (person := roster.called(name)) and person.listing is Listing.LISTED:
            return tr("On the list already")
        return "" if can_draw(name) else tr("No font has its letters")

    def _toggle(self, name: str, now: float) -> None:
        self._wanted ^= {name}

    def _add(self, now: float) -> None:
        names = tuple(name for name in self._obstacles if name in self._wanted)
        self._screens.pop()
        self._context.change_club(AddNames(names), now)
        tell(self._screens, tr("Import names"), added(len(names)))

    def _items(self) -> Iterator[Item]:
        count = tr_plural("{n} name", "{n} names", len(self._wanted))
        yield Item(tr("Add these"), self._stick_words, self._add, count, verb=tr("Add these"))
        hint = tr("Choose a name to leave it out.")
        for name, obstacle in self._obstacles.items():
            if obstacle:
                yield Item(name, "", lambda now: None, obstacle)
            else:
                state = tr("New") if name in self._wanted else tr("Left out")
                yield Item(name, hint, partial(self._toggle, name), state)


class NameImport(JobProgress):
    def __init__(self, context: ServiceContext) -> None:
        super().__init__(context.screens, tr("Import names"), context.controls.read_names())
        self._context = context

    def tick(self, now: float) -> None:
        if self._outcome.done() and (found := self._outcome.result()).worked:
            self._context.screens.pop()
            self._context.screens.push(_FoundNames(self._context, found))
