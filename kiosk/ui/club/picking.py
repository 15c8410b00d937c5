"""Finding one name among hundreds, and spelling a new one."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from kiosk.rules.events import LONGEST_PLAYER_NAME, Player
from kiosk.text.language import tr
from kiosk.ui.context import ClubSource, RecordSource
from kiosk.ui.page import Page
from kiosk.ui.screen import ScreenStack
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.keypad import Keypad, draw_keys, key_boxes
from kiosk.ui.widgets.menu import Menu
from kiosk.ui.widgets.question import tell
from kiosk.ui.widgets.speller import Speller

MOST_IN_ONE_LIST = 35
WithPlayer = Callable[[Player, float], object]


class _Initials(Keypad):
    def draw(self, page: Page, now: float) -> None:
        items = self.items
        across = max(6 if page.upright else 9, round(len(items) ** 0.5))
        boxes = key_boxes(page.panel(self.title), len(items), across, 110)
        draw_keys(page.painter, items, boxes, self.place)
        self._offer(page, items, dict(enumerate(boxes)))
        page.say(tr("Choose the first letter of the name."))


def pick_player(
    screens: ScreenStack, title: str, hint: str, players: Sequence[Player], take: WithPlayer
) -> None:
    """A long list is split by first letter. Its screens close before `take` is called."""
    is_long = len(players) > MOST_IN_ONE_LIST

    def picked(player: Player, now: float) -> None:
        for _ in range(1 + is_long):
            screens.pop()
        take(player, now)

    def open_list(some: Sequence[Player], now: float) -> None:
        items = [Item(player.name, hint, partial(picked, player)) for player in some]
        screens.push(Menu(screens, title, lambda: items))

    in_order = sorted(players, key=lambda player: player.name.casefold())
    if not is_long:
        open_list(in_order, 0)
        return
    groups = groupby(in_order, lambda player: player.name[0].upper())
    letters = [Item(letter, "", partial(open_list, list(group))) for letter, group in groups]
    screens.push(_Initials(screens, title, lambda: letters))


def spell_name(
    screens: ScreenStack,
    club: ClubSource,
    records: RecordSource,
    is_free: Callable[[Player], bool],
    take: WithPlayer,
    start: str = "",
) -> None:
    """A regular's name gives that regular. One that cannot be had is kept for mending."""

    def spelt(name: str, now: float) -> None:
        if not name:
            return
        player, banned = club.roster.player_called(name), records.figures.removed_ids
        if is_free(player) and banned.isdisjoint([player.id, Player.regular(name).id]):
            take(player, now)
        else:
            spell_name(screens, club, records, is_free, take, name)
            tell(screens, tr("Not that one"), tr("{name} is taken. Add a letter to it.", name=name))

    screens.push(Speller(screens, tr("Your name"), LONGEST_PLAYER_NAME, spelt, start))
