"""Finding one name among hundreds, and spelling a new one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby

from kiosk.club.alphabet import alphabetical, initial
from kiosk.rules.events import LONGEST_PLAYER_NAME, Player
from kiosk.text.language import tr
from kiosk.ui.context import ScreenContext
from kiosk.ui.fonts import can_draw
from kiosk.ui.page import Page
from kiosk.ui.screen import ScreenStack
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.keypad import Keypad, draw_keys, key_boxes
from kiosk.ui.widgets.menu import open_list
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
    screens: ScreenStack,
    title: str,
    hint: str,
    players: Sequence[Player],
    take: WithPlayer,
    notes: Mapping[str, str] | None = None,
) -> None:
    """A long list is split by first letter. Its screens close before `take` is called.

    `notes` are shown beside the names, by id.
    """
    is_long = len(players) > MOST_IN_ONE_LIST

    def picked(player: Player, now: float) -> None:
        for _ in range(1 + is_long):
            screens.pop()
        take(player, now)

    def open_names(some: Sequence[Player], now: float) -> None:
        items = [
            Item(one.name, hint, partial(picked, one), (notes or {}).get(one.id, ""))
            for one in some
        ]
        open_list(screens, title, items)

    in_order = sorted(players, key=lambda player: alphabetical(player.name))
    if not is_long:
        open_names(in_order, 0)
        return
    groups = groupby(in_order, lambda player: initial(player.name))
    letters = [Item(letter, "", partial(open_names, list(group))) for letter, group in groups]
    screens.push(_Initials(screens, title, lambda: letters))


def spell_name(
    context: ScreenContext,
    is_free: Callable[[Player], bool],
    take: WithPlayer,
    start: str = "",
    name_is_changing: bool = False,
) -> None:
    """A regular's name gives that regular. One that cannot be had is kept for mending.

    With `name_is_changing`, its capitals are kept as they were spelt.
    """
    screens = context.screens

    def refuse(name: str, why: str) -> None:
        spell_name(context, is_free, take, name, name_is_changing)
        tell(screens, tr("Not that one"), why)

    def spelt(name: str, now: float) -> None:
        if not name:
            return
        roster = context.view.roster
        player = roster.player_called(name)
        if not can_draw(name):
            refuse(name, tr("This table has no font with those letters."))
        elif not (roster.admits(player) and is_free(player)):
            refuse(name, tr("{name} is taken. Add a letter to it.", name=name))
        else:
            take(Player(player.id, name) if name_is_changing else player, now)

    screens.push(Speller(screens, tr("Your name"), LONGEST_PLAYER_NAME, spelt, start))
