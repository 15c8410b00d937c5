"""What an idle table shows: one turn as a lesson, beside the records."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from hardware.buttons import Button
from kiosk.rules.options import Rules
from kiosk.rules.turn import Faces, Turn
from kiosk.text.camera import dice_status
from kiosk.text.language import tr
from kiosk.text.settings import berth_names, game_name
from kiosk.text.terms import aim_of
from kiosk.text.words import sentences
from kiosk.ui.board.deck import Deck, afloat
from kiosk.ui.board.tumble import TUMBLE_SECONDS, landing_order
from kiosk.ui.club.drawing import draw_fixtures, draw_standings
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import cut_top
from kiosk.ui.phones import draw_invitation
from kiosk.ui.play.game_cards import GameCards, start_game
from kiosk.ui.play.more import open_more
from kiosk.ui.play.records import boards_worth_showing, draw_board
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.theme import BRASS, INK

_BEAT_SECONDS, _STANDINGS_SECONDS = 3.0, 15.0


class _Beat(NamedTuple):
    turn: Turn
    thrown: Faces
    heading: str
    second_line: str
    message: str


def _lesson(rules: Rules) -> list[_Beat]:
    (one, two, three), names = rules.berths, berth_names(rules)
    spare = [face for face in range(1, 7) if face not in rules.berths]
    throws = (one, three, spare[0], spare[0], spare[2]), (two, *spare), (three, 6, 5)
    messages = (
        tr(
            "The {one} is banked. The {three} came too early, so it is thrown again.",
            one=one,
            three=three,
        ),
        tr("Throw only the dice that are not banked."),
        tr("All three are aboard. Without them, you score nothing."),
    )
    first = tr("Bank a {one}, a {two} and a {three}, in that order.", one=one, two=two, three=three)
    beats = [_Beat(turn := Turn(rules), (), tr("Five dice"), tr("Three throws"), first)]
    for faces, face, name, message in zip(throws, rules.berths, names, messages, strict=True):
        heading, line = tr("A {face}", face=face), tr("is your {berth}", berth=name)
        beats.append(_Beat(turn.after(faces), landing_order(turn, faces), heading, line, message))
        turn = beats[-1].turn
    last = sentences(tr("The other two dice are your score."), aim_of(rules))
    return [*beats, _Beat(turn, (), tr("The cargo"), tr("scores {score}", score=turn.score), last)]


class Attract(Screen):
    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self._since: float | None = None

    def restart(self) -> None:
        self._since = None

    def actions(self, now: float) -> Actions:
        context = self._context
        default, *others = context.view.settings.games
        play = tr("Play {game}", game=game_name(default.name)) if default.name else tr("Play")
        actions = {
            Button.ROLL: Action(play, partial(start_game, context, default.rules), once=True),
            Button.FIX: Action(tr("League / menu"), partial(open_more, context)),
        }
        if others:
            label = tr("{game} / other games", game=game_name(others[0].name))
            # The cursor starts past the pub's own game, which ROLL has already offered.
            actions[Button.STAND] = Action(
                label, lambda now: context.screens.push(GameCards(context, 1))
            )
        return actions

    def draw(self, page: Page, now: float) -> None:
        view, game = self._context.view, self._context.view.settings.games[0]
        self._since = now if self._since is None else self._since
        first, second = page.halves()
        deck, beats = Deck(page.painter, first), _lesson(game.rules)
        beat, age = divmod((now - self._since) % (len(beats) * _BEAT_SECONDS), _BEAT_SECONDS)
        turn, thrown, heading, line, message = beats[int(beat)]
        before = beats[max(int(beat) - 1, 0)].turn
        if turn == before:
            deck.draw_turn(Turn(game.rules), turn, age=1)
            real = view.camera_in_play and not view.rolls_for_people
            deck.draw_note(
                tr("Press ROLL, or throw five dice, to play") if real else tr("Press ROLL to play")
            )
        elif age < TUMBLE_SECONDS:
            deck.draw_tumble(before, thrown, age)
        else:
            deck.draw_turn(before, turn, age - TUMBLE_SECONDS, afloat(deck, thrown))
        deck.draw_heading(heading, line)
        deck.prepare(())
        second = draw_invitation(page.painter, self._context, second)
        self._draw_standings(page, second, int((now - self._since) / _STANDINGS_SECONDS))
        page.status = dice_status(view)
        page.say(message)

    def _draw_standings(self, page: Page, area: FRect, turn: int) -> None:
        """Each competition's fixtures and table, and the records, take turns."""
        if page.logo:
            top, area = cut_top(area, area.height * 0.26)
            page.painter.art(page.logo.picture, top.inflate(-20, -16))
        view, records = self._context.view, self._context.records
        if view.settings.shows_pin:
            top, area = cut_top(area, 96)
            words = tr(
                "Landlord: your PIN is {pin}. Open Service to hide it.", pin=view.settings.pin
            )
            page.painter.box(banner := cut_top(top, 88)[0], BRASS)
            page.painter.text(words, banner.inflate(-24, -8), 32, INK)
        panels: list[Callable[[FRect], None]] = []
        for one in view.club.current:
            if one.ready:
                panels.append(partial(draw_fixtures, page, one, view.club, self._context.today()))
            if one.table or not one.ready:
                panels.append(partial(draw_standings, page, one, view.club))
        boards = boards_worth_showing(view, records)
        current = [board for board in boards if board[0].offered] or boards
        board = current[turn // (len(panels) + 1) % len(current)]
        panels.append(partial(draw_board, page, self._context, *board))
        panels[turn % len(panels)](area)
