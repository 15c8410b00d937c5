"""A knock-out on screen. The cursor moves over the matches that can be played."""

from functools import partial

from kiosk.text import competitions as words
from kiosk.text.league_tables import key_to_marks
from kiosk.ui.club.drawing import draw_bracket
from kiosk.ui.club.organiser import TIMEOUT_SECONDS, Organiser
from kiosk.ui.page import Page
from kiosk.ui.theme import PANEL
from kiosk.ui.widgets.chooser import Chooser, Item


class Bracket(Chooser):
    timeout = TIMEOUT_SECONDS

    def __init__(self, organiser: Organiser) -> None:
        super().__init__(organiser.context.screens, organiser.title, self._items)
        self._organiser = organiser

    def _items(self) -> list[Item]:
        organiser = self._organiser
        competition, name = organiser.competition, organiser.name
        items = [
            Item(
                words.pairing(match, name),
                words.stage_of(competition, match),
                partial(organiser.open_match, match),
                once=True,
            )
            for match in competition.ready
        ]
        return [*items, *organiser.other_items()]

    def draw(self, page: Page, now: float) -> None:
        organiser, items = self._organiser, self.items
        competition, roster = organiser.competition, organiser.context.view.roster
        lit = competition.ready[self.place] if self.place < len(competition.ready) else None
        page.painter.box(page.body, PANEL)
        area = page.body.inflate(-20, -14)
        boxes = page.painter.part(draw_bracket, competition, roster, area, lit)
        self._offer(page, items, dict(enumerate(boxes[match] for match in competition.ready)))
        page.status = " · ".join(filter(None, (organiser.title, key_to_marks(competition))))
        page.announce(words.state_of(competition, organiser.name), items[self.place].hint)
