"""The screen that a game is played on. It only lays the board out, and times its animations."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from pygame import FRect

from kiosk.present.board import Board, Presenter
from kiosk.present.showing import Showing
from kiosk.present.standings import Status
from kiosk.rules.events import Source
from kiosk.rules.moments import Moment, moment_of
from kiosk.rules.turn import Turn
from kiosk.text.language import tr
from kiosk.ui.board.buttons import scoreboard_actions
from kiosk.ui.board.camera_view import dice_in, draw_camera, draw_replay
from kiosk.ui.board.cards import draw_rules
from kiosk.ui.board.ceremony import draw_ceremony, prepare_ceremony
from kiosk.ui.board.deck import SLIDE_SECONDS, Deck, Origins, afloat
from kiosk.ui.board.figures import draw_figures, room_for_figures
from kiosk.ui.board.lanes import draw_lanes
from kiosk.ui.board.poster import draw_poster
from kiosk.ui.board.replay import Replay
from kiosk.ui.board.reveal import LINGER_SECONDS, Reveal, linger
from kiosk.ui.board.tumble import landing_order_of
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import cut_left, cut_top
from kiosk.ui.play import scoring
from kiosk.ui.play.line_up import unclaimed_record
from kiosk.ui.screen import Actions, Screen
from kiosk.ui.theme import CORAL, INK

_STRAY_SECONDS, _REMATCH_SECONDS = 4.0, 1.0
_RANKING_SECONDS = 1.4  # for all the lanes of a finish to come up
_REPLAYED = Moment.MIDNIGHT, Moment.RESCUE
_GAP = 10


class _Layout(NamedTuple):
    stage: FRect
    """For the ship, the rules or the ceremony."""
    figures: FRect
    lanes: FRect
    tray: FRect | None = None


def _layout(page: Page, board: Board, has_tray: bool) -> _Layout:
    first, second = page.halves(0.4 if has_tray else 0.58)
    if has_tray:
        middle, lanes = cut_left(second, second.width * 0.6)
        tray, figures = cut_top(middle, middle.height - 126)
        return _Layout(first, cut_top(figures, 6)[1], cut_left(lanes, _GAP)[1], tray)
    return _Layout(first, *room_for_figures(second, board.figures, len(board.standings.lanes)))


class Scoreboard(Screen):
    def __init__(self, context: PlayContext) -> None:
        self._context, self._presenter, self._replay = context, Presenter(), Replay()
        self.reveal = Reveal(context.view)
        self._now = self._stray_throw_at = float("-inf")
        self._begun_game: int | None = None
        self._pot = 0, 0, -math.inf
        """What it held before, what it holds, and since when."""
        self._origins: tuple[float, Origins] = math.nan, ()
        """Where in the tray the dice lay, for the throw that was revealed at that time."""

    def update(self, now: float) -> None:
        view, self._now = self._context.view, now
        self._replay.see(view.camera.sight)
        if self.reveal.update(view, now):
            self._note_the_move(now)
        if view.camera.ask:
            self._replay.stop()

    def _note_the_move(self, now: float) -> None:
        game, sight = self.reveal.game, self._context.view.camera.sight
        if not (game and game.state.begun):
            self._replay.forget()
            return
        step, state = game.latest_step, game.state
        if step and step.roll and sight and step.source is self._context.view.camera.source:
            rested = max((each.rested for each in sight.tray.dice), default=sight.tray.time)
            self._replay.stop()
            self._replay.keep(step.roll.seat, rested)
            if moment_of(step.roll.before, step.roll.after) in _REPLAYED:
                self._replay.play(step.roll.seat, now)
        if len(state.winners) == 1:
            self._replay.play(state.winners[0], now + linger(game) + _RANKING_SECONDS)

    def showing(self, now: float) -> Showing:
        context, reveal = self._context, self.reveal
        view, game = context.view, reveal.game or context.view.game
        roll = game.latest_step.roll if game.latest_step else None
        has_ended = bool(roll and roll.go < len(game.state.scores))
        wait = linger(view.game) + _REMATCH_SECONDS if view.state.over else LINGER_SECONDS
        started = view.state.begun or view.game.undone
        is_over = game.state.finished
        return Showing(
            game,
            reveal.pending,
            reveal.tumbling,
            has_ended and now - reveal.at < LINGER_SECONDS,
            now - view.changed_at < wait,
            bool(started) or self._begun_game == view.evening.game_number,
            now - self._stray_throw_at < _STRAY_SECONDS,
            context.records.record_set_by(view.evening.game_number) if is_over else None,
            is_over and bool(unclaimed_record(context)),
        )

    def board(self, now: float) -> Board:
        return self._presenter.board(self._context.view, self.showing(now))

    def _begin(self, game_number: int) -> None:
        self._begun_game = game_number

    @property
    def position(self) -> Hashable:
        return self._begun_game

    def type(self, text: str, now: float) -> bool:
        context = self._context
        if is_a_score := context.view.scores_whole_turns and text.isdecimal():
            scoring.open_pad(context, scoring.quick_keys(context)).type(text, now)
        return is_a_score

    def note_stray_throw(self) -> None:
        self._stray_throw_at = self._now

    def actions(self, now: float) -> Actions:
        offers = self.board(now).offers
        return scoreboard_actions(self._context, offers, self.reveal, self._begin, now)

    def draw(self, page: Page, now: float) -> None:
        view, painter, board = self._context.view, page.painter, self.board(now)
        painter.moving = self.reveal.pending or self._replay.is_due
        if not painter.has_effects:
            self._replay.stop()
        replayed = self._replay.frame(now)
        is_wanted = bool(view.camera.ask and view.camera.ask.replies) or not board.ending
        has_tray = bool(view.camera_in_play or view.camera_problem) and is_wanted
        layout = _layout(page, board, has_tray)
        self._draw_figures(page, board, layout.figures, now)
        shown = len(board.standings.lanes)
        age = now - self.reveal.at - linger(self.reveal.game or view.game)
        if board.ending and painter.has_effects and age < _RANKING_SECONDS:
            painter.moving, shown = True, int(age / _RANKING_SECONDS * shown) + 1
        if replayed:
            draw_replay(painter, replayed, layout.tray or layout.lanes)
        elif layout.tray:
            draw_camera(painter, view.camera, layout.tray)
        if layout.tray or not replayed:
            painter.part(draw_lanes, board.standings, layout.lanes, shown)
        if board.turn:  # last, as its dice fly over the tray
            self._draw_turn(page, board, layout, now)
        elif board.ending:
            draw_ceremony(painter, board.ending, layout.stage, age)
        elif board.poster:
            draw_poster(painter, board.poster, layout.stage)
        else:
            draw_rules(page, board.name, view.game.rules, layout.stage)
        if self.reveal.unsaved:
            tag = FRect(layout.lanes.x + 8, page.body.y - 10, 130, 30)
            painter.box(tag, CORAL, 8)
            painter.text(tr("Not saved"), tag, 24, INK, heavy=True)
        self._prepare(page, board, layout)
        page.status, page.saying = " · ".join((board.name, *board.notes)), board.saying

    def _prepare(self, page: Page, board: Board, layout: _Layout) -> None:
        """The large pictures that may be needed next, so that no frame has to wait for one."""
        lanes = board.standings.lanes
        still_in = [lane for lane in lanes if lane.status in (Status.PLAYING, Status.WAITING)]
        Deck(page.painter, layout.stage).prepare([lane.flag.colour for lane in still_in])
        if self._context.view.state.finished or any(lane.chance for lane in lanes):
            for lane in lanes:
                prepare_ceremony(page.painter, page.halves()[0], lane.flag.colour)

    def _draw_figures(self, page: Page, board: Board, area: FRect, now: float) -> None:
        pot = next((figure.number for figure in board.figures if figure.is_tokens), 0)
        if pot != self._pot[1]:
            self._pot = self._pot[1] * (pot > self._pot[1]), pot, now
        age = now - self._pot[2] if page.painter.has_effects else math.inf
        draw_figures(page.painter, board.figures, area, self._pot[0], age)

    def _draw_turn(self, page: Page, board: Board, layout: _Layout, now: float) -> None:
        view, shown, age = self._context.view, board.turn, now - self.reveal.at
        assert shown is not None
        deck, turn = Deck(page.painter, layout.stage, shown.flag), shown.turn
        if self.reveal.tumbling and (coming := view.game.latest_step):
            deck.draw_tumble(turn, landing_order_of(coming), now - view.changed_at)
        elif board.asks_for_scores:
            deck.draw_under_sail()
            if view.scores_whole_turns:
                scoring.draw_for_touch(page, scoring.quick_keys(self._context), deck.room_for_keys)
        elif shown.opening is not None:
            deck.draw_ship(turn, berths=False)
            for face in shown.opening:
                deck.draw_afloat(face)
        elif shown.cheer and shown.cheer.moment is Moment.SINKING and age >= SLIDE_SECONDS:
            deck.draw_sinking(turn, age - SLIDE_SECONDS)
        elif shown.before:
            deck.draw_turn(shown.before, turn, age, self._where_they_lay(deck, layout.tray))
        else:
            deck.draw_turn(Turn(turn.rules), turn, math.inf)
        deck.draw_heading(shown.name, shown.need, shown.throws_left, turn.limit)
        if stands_at := view.camera.stands_at:
            deck.draw_note(tr("Standing in {seconds}", seconds=max(math.ceil(stands_at - now), 1)))
        elif age > SLIDE_SECONDS:
            deck.draw_note(*shown.hints)
        if shown.cheer:
            deck.draw_cheer(shown.cheer, age)

    def _where_they_lay(self, deck: Deck, tray: FRect | None) -> Origins:
        view, step = self._context.view, self.reveal.game and self.reveal.game.latest_step
        if step and step.source is Source.SOFTWARE:
            return afloat(deck, landing_order_of(step))
        if self._origins[0] != self.reveal.at:
            sight = view.camera.sight
            is_seen = step and step.source is view.camera.source
            self._origins = (
                self.reveal.at,
                dice_in(sight, tray) if sight and tray and is_seen else (),
            )
        return self._origins[1]
