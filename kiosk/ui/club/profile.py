"""A regular's own page."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from hardware.buttons import Button
from kiosk.club.people import Person
from kiosk.club.records import Profile
from kiosk.rules.events import Player
from kiosk.text.language import tr, tr_plural
from kiosk.text.league_tables import LETTERS
from kiosk.text.settings import game_name
from kiosk.text.words import dated, decimal
from kiosk.ui.club.drawing import FINISH_COLOURS
from kiosk.ui.club.picking import pick_player
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, centred, columns, cut_left, cut_top, rows
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.theme import BRASS, CHALK, FADED, INK, MIST, RAISED


def _card(painter: Painter, box: FRect, title: str, has_content: bool) -> FRect:
    painter.box(box, RAISED)
    heading, rest = cut_top(box.inflate(-28, -10), 38)
    painter.text(title, heading, 28, MIST, "left")
    if not has_content:
        painter.text(tr("Nothing here yet"), rest, 30, FADED)
    return rest


def _draw_lines(painter: Painter, box: FRect, title: str, lines: Sequence[tuple[str, str]]) -> None:
    room = _card(painter, box, title, bool(lines))
    for (label, figure), line in zip(lines, rows(room, max(len(lines), 3)), strict=False):
        left, right = cut_left(line, line.width - 120)
        painter.text(label, left, 30, CHALK, "left")
        painter.text(figure, right, 36, BRASS, "right", heavy=True)


def _merit_lines(profile: Profile) -> list[tuple[str, str]]:
    if not profile.reviewed:
        return []
    lines = [(tr("Luck, in points a game"), decimal(profile.luck_points / profile.reviewed, True))]
    if profile.judged:
        wasted = decimal(100 * profile.wasted_share / profile.judged)
        lines.append((tr("Chances given away a game"), f"{wasted}%"))
    return [*lines, (tr("Games reviewed"), str(profile.reviewed))]


class ProfilePage(Screen):
    timeout = 60.0

    def __init__(self, context: PlayContext, person: Person) -> None:
        self._context, self._person = context, person
        self.title, self._profile = person.name, context.records.profile(person)

    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        return {Button.ROLL: Action(tr("OK"), back.run), Button.FIX: back}

    def draw(self, page: Page, now: float) -> None:
        painter, area, context = page.painter, page.panel(self.title), self._context
        if not self._profile.done() or self._profile.exception():
            unread = tr("The journal cannot be read.") if self._profile.done() else tr("Working…")
            painter.text(unread, area, 40, MIST)
            return
        profile = self._profile.result()
        lines = rows(area, 4 if page.upright else 2, 10)
        boxes = [box for line in lines for box in columns(line, 4 // len(lines), 10)]
        room = _card(painter, boxes[0], tr("Form, the latest last"), bool(profile.form))
        for finish, spot in zip(profile.form, columns(room, 8, 6), strict=False):
            letter, colour = LETTERS[finish], FINISH_COLOURS[finish]
            painter.box(badge := centred(spot.center, spot.width), colour, 10)
            painter.text(tr(letter), badge, 40, INK, heavy=True)
        best = [
            (f"{game_name(name)}, {dated(when.astimezone().date())}", str(total))
            for total, name, when in profile.best
        ]
        rivals = [(name, f"{won}\N{EN DASH}{lost}") for name, won, lost in profile.rivals]
        _draw_lines(painter, boxes[1], tr("Best games"), best)
        _draw_lines(painter, boxes[2], tr("Head to head"), rivals)
        _draw_lines(painter, boxes[3], tr("Luck and judgement"), _merit_lines(profile))
        own = (one for one in context.records.figures.regulars if one.id == self._person.id)
        games, wins = next(((one.games, one.wins) for one in own), (0, 0))
        page.say(tr_plural("Won {wins} of {n} game.", "Won {wins} of {n} games.", games, wins=wins))


def _open_profile(context: PlayContext, player: Player, now: float) -> None:
    if person := context.view.roster.person(player.id):
        context.screens.push(ProfilePage(context, person))


def open_regulars(context: PlayContext, now: float) -> None:
    players = context.regulars()
    hint = tr("Form, best games, head to head, and luck.")
    pick_player(context.screens, tr("Regulars"), hint, players, partial(_open_profile, context))
