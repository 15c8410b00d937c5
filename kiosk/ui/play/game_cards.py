"""Picking a game from illustrated cards."""

from collections.abc import Callable
from functools import partial

from pygame import FRect, Surface

from kiosk.present.flags import Flag
from kiosk.rules.events import line_up
from kiosk.rules.options import MOST_SEATS, Format, Rules, Stakes
from kiosk.table.commands import Start
from kiosk.text.language import tr
from kiosk.text.settings import game_name
from kiosk.text.terms import aim_of, rules_in_words
from kiosk.ui.art import shapes
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, centred, cut_right, cut_top
from kiosk.ui.screen import Action
from kiosk.ui.theme import BRASS, CHALK, INK, RAISED
from kiosk.ui.widgets.chooser import Chooser, Item
from kiosk.ui.widgets.keypad import Keypad, draw_keys, key_boxes

_CARDS_A_PAGE, _USUAL_PARTY = 8, 4


def _illustration(rules: Rules) -> tuple[Callable[..., Surface], int]:
    """An emblem, and how many times it is drawn."""
    if rules.format is Format.WHO_BUYS or rules.stakes in (Stakes.LOW_BUYS, Stakes.ZERO_BUYS):
        return shapes.pint, 3 if rules.format is Format.WHO_BUYS else 1
    if rules.stakes is Stakes.GOLD:
        return shapes.coin, 3
    return {
        Format.POT: (shapes.chest, 1),
        Format.TARGET: (shapes.finish_flag, 1),
        Format.BEST_OF: (shapes.tankard, min(rules.rounds // 2 + 1, 3)),
    }.get(rules.format, (shapes.helm, 1))


def _draw_card(
    painter: Painter, name: str, rules: Rules, box: FRect, number: int, lit: bool
) -> None:
    colour = Flag.numbered(number + 1).colour
    painter.box(box, colour if lit else RAISED, 16)
    picture, words = cut_top(box.inflate(-16, -16), box.height * 0.5)
    painter.art(shapes.rays, picture, colour, 10 / picture.height)
    emblem, count = _illustration(rules)
    side = min(picture.height - 16, picture.width / (count * 0.8 + 0.4))
    for n in range(count):
        place = picture.centerx + (n - (count - 1) / 2) * side * 0.78, picture.centery
        painter.art(emblem, centred(place, side))
    title, aim = cut_top(words, words.height * 0.46)
    painter.text(name, title, 44, INK if lit else colour, heavy=True)
    painter.text(aim_of(rules), aim, 26, INK if lit else CHALK)


class _PartySize(Keypad):
    def __init__(self, context: PlayContext, rules: Rules) -> None:
        items = [
            Item(
                str(count),
                "",
                context.sender(Start(rules, line_up(count))),
                once=True,
                verb=tr("Start with {count}", count=count),
            )
            for count in range(2, MOST_SEATS + 1)
        ]
        title = tr("How many are in the round?")
        super().__init__(context.screens, title, lambda: items, str(_USUAL_PARTY))

    def draw(self, page: Page, now: float) -> None:
        items, area = self.items, page.panel(self.title)
        boxes = key_boxes(area.inflate(0, -20), len(items), 3 if page.upright else 5, 190)
        draw_keys(page.painter, items, boxes, self.place)
        self._offer(page, items, dict(enumerate(boxes)))
        page.say(tr("Anyone can take a name afterwards, under Players."))


def start_game(context: PlayContext, rules: Rules, now: float) -> None:
    """A round of drinks is seldom for two, so at an empty table it asks how many there are."""
    if rules.format is Format.WHO_BUYS and not context.view.evening.game:
        context.screens.push(_PartySize(context, rules))
    else:
        context.send(Start(rules), now)


class GameCards(Chooser):
    def __init__(self, context: PlayContext, start: int = 0) -> None:
        self._games = context.view.settings.games
        items = [
            Item(
                game_name(game.name),
                " ".join(rules_in_words(game.rules)[:2]),
                partial(start_game, context, game.rules),
                once=True,
            )
            for game in self._games
        ]
        super().__init__(context.screens, tr("Which game?"), lambda: items, items[start].label)

    def draw(self, page: Page, now: float) -> None:
        items, first = self.items, self.place // _CARDS_A_PAGE * _CARDS_A_PAGE
        count = min(len(items) - first, _CARDS_A_PAGE)
        across = 2 if page.upright else max(-(-count // 2), 3)
        has_pages = len(items) > _CARDS_A_PAGE
        area, edge = cut_right(page.body, 64 * has_pages)
        boxes = dict(enumerate(key_boxes(area, count, across, 340), first))
        for place, box in boxes.items():
            rules = self._games[place].rules
            _draw_card(page.painter, items[place].label, rules, box, place, place == self.place)
        self._offer(page, items, boxes)
        if has_pages:
            onwards = first + count if first + count < len(items) else 0
            page.painter.art(shapes.arrow, centred(edge.center, 48), BRASS, 90)
            page.spots.append((edge, Action("", lambda now: self._move_to(onwards))))
            page.status = f"{first // _CARDS_A_PAGE + 1}/{-(-len(items) // _CARDS_A_PAGE)}"
        page.announce(self.title, items[self.place].hint)
