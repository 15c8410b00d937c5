"""The screen that a game is played on."""

import math
from collections.abc import Hashable
from dataclasses import replace

from pygame import FRect

from kiosk.odds.advice import Advice
from kiosk.rules.contest import Stage
from kiosk.rules.events import Declare, Source, Throw
from kiosk.rules.game import Game
from kiosk.rules.turn import MIDNIGHT, Turn
from kiosk.text import captions
from kiosk.text.camera import RETRACTIONS, dice_status, question
from kiosk.text.odds import hint_lines, verdict
from kiosk.text.settings import game_name, period_name
from kiosk.text.words import sentences
from kiosk.ui.board.buttons import scoreboard_actions
from kiosk.ui.board.camera_view import draw_camera
from kiosk.ui.board.cards import draw_result, draw_rules
from kiosk.ui.board.deck import SLIDE_SECONDS, Deck, moment_of
from kiosk.ui.board.reveal import LINGER_SECONDS, Reveal, linger
from kiosk.ui.board.scores import draw_scores
from kiosk.ui.context import PlayContext
from kiosk.ui.lettering import ROUGHLY
from kiosk.ui.page import Page
from kiosk.ui.play import scoring
from kiosk.ui.play.line_up import unclaimed_record
from kiosk.ui.screen import Actions, Screen
from kiosk.ui.theme import CORAL, INK, PANEL

_STRAY_SECONDS = 4.0


class Scoreboard(Screen):
    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self.reveal = Reveal(context.view)
        self._now = self._stray_throw_at = float("-inf")
        self._begun_game: int | None = None
        self._said: tuple[Game | None, bool, str] = None, False, ""
        self._chances: Advice | None = None

    def update(self, now: float) -> None:
        self._now = now
        self.reveal.update(self._context.view, now)

    @property
    def _message(self) -> str:
        game, whole_turns = self.reveal.game, self._context.view.scores_whole_turns
        if whole_turns and not self._has_begun:
            return "Throw and bank your own dice. The table asks for one score a turn."
        if self._said[0] is not game or self._said[1] != whole_turns:
            self._said = game, whole_turns, captions.message(game, whole_turns) if game else ""
        return self._said[2]

    @property
    def _has_begun(self) -> bool:
        view = self._context.view
        started = view.state.begun or view.game.undone
        return bool(started) or self._begun_game == view.evening.game_number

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
        return scoreboard_actions(self._context, self.reveal, self._has_begun, self._begin, now)

    def draw(self, page: Page, now: float) -> None:
        view, painter, game = self._context.view, page.painter, self.reveal.game
        assert game is not None
        state, name = game.state, game_name(view.settings.name_of(game.rules))
        first, second = page.halves()
        painter.moving = self.reveal.pending
        deck = Deck(painter, first)
        wanted = view.settings.chances and len(state.players) > 1 and not state.over
        advice = None if self.reveal.pending else view.advice
        corner = None
        if view.camera.ask and view.camera.ask.replies:
            draw_camera(painter, view.camera, second)
        else:
            camera = bool(view.camera_in_play or view.camera_problem)
            spare = painter.part(
                draw_scores, game, second, self._steady(advice, game, now), wanted, camera
            )
            if camera:
                corner = deck.at(548, 392, 166, 104)
                if spare.height > corner.height:
                    draw_camera(painter, view.camera, spare)
                    corner = None
        if view.scores_whole_turns and self._has_begun and not state.over:
            self._draw_score_keys(page, deck, game, now)
        elif not self._draw_deck(deck, game, now, advice, 500 if corner else 680):
            if state.finished:
                age = now - self.reveal.at - linger(game)
                draw_result(painter, state, first, age, self._record())
            else:
                draw_rules(page, name, game.rules, first)
        elif corner:
            draw_camera(painter, view.camera, corner)
        if self.reveal.unsaved:
            tag = FRect(second.x + 8, second.y - 10, 116, 26)
            painter.box(tag, CORAL, 8)
            painter.text("Not saved", tag, 20, INK, heavy=True)
        latecomers = len(view.evening.latecomers)
        notes = (
            name,
            captions.progress(state),
            dice_status(view),
            f"{latecomers} waiting" * bool(latecomers),
            "* corrected" * bool(game.corrected),
            "? not followed" * bool(game.unknown),
        )
        page.status = " · ".join(filter(None, notes))
        self._say(page, game, now)

    def _steady(self, advice: Advice | None, game: Game, now: float) -> Advice | None:
        """The last chances stay up for a moment while new ones are worked out."""
        if advice or now - self._context.view.changed_at > 1:
            self._chances = advice
        fits = self._chances and len(self._chances.chances) == len(game.state.players)
        return self._chances if fits else None

    def _draw_deck(
        self, deck: Deck, game: Game, now: float, advice: Advice | None, room: float
    ) -> bool:
        """Whether there is a turn to show."""
        view, state, age = self._context.view, game.state, now - self.reveal.at
        coming = view.game.latest_step if self.reveal.pending else None
        if coming and isinstance(coming.move, Throw) and coming.source is not Source.REPORTED:
            before = coming.roll.before if coming.roll else Turn(state.rules)
            seat = coming.roll.seat if coming.roll else coming.before.seat
            deck.draw_tumble(before, len(coming.move.faces), now - view.changed_at)
            deck.draw_heading(coming.after.players[seat].name, "")
            return True
        step = game.latest_step
        roll = step.roll if step else None
        if roll and roll.go < len(state.scores) and age < LINGER_SECONDS:
            turn = roll.after
            deck.draw_turn(roll.before, turn, age)
            outcome = (
                f"Scores {turn.score}" if turn.has_crew else "" if turn.five_alike else "No cargo"
            )
            deck.draw_heading(state.players[roll.seat].name, outcome)
        elif state.finished or not state.begun:
            return False
        elif state.stage is Stage.OPENING:
            deck.draw_ship(state.turn, berths=False)
            deck.draw_heading(state.player.name, captions.need(state))
            for opening in state.openings[-1:]:
                deck.draw_afloat(opening.face)
        else:
            roll = roll if roll and roll.go == len(state.scores) else None
            deck.draw_turn(
                roll.before if roll else Turn(state.rules),
                state.turn,
                age if roll else SLIDE_SECONDS,
            )
            deck.draw_heading(state.player.name, captions.need(state), state.turn.throws_left)
            if stands_at := view.camera.stands_at:
                deck.draw_note(f"Standing in {max(math.ceil(stands_at - now), 1)}", width=room)
            elif advice and view.hints and state.person_to_play and age > SLIDE_SECONDS:
                deck.draw_note(*hint_lines(state, advice, ROUGHLY), width=room)
        if roll and (moment := moment_of(roll.before, roll.after)):
            deck.draw_moment(moment, age)
        return True

    def _draw_score_keys(self, page: Page, deck: Deck, game: Game, now: float) -> None:
        state, step = game.state, game.latest_step
        opening = state.stage is Stage.OPENING
        page.painter.box(page.halves()[0], PANEL)
        deck.draw_heading(state.player.name, captions.need(state) if opening else "Your turn")
        scoring.draw_for_touch(page, scoring.quick_keys(self._context), deck.at(16, 180, 688, 304))
        if step and isinstance(step.move, Declare):
            turn, age = state.scores[-1].turn, now - self.reveal.at
            if turn.score >= MIDNIGHT and age < LINGER_SECONDS and (m := moment_of(turn, turn)):
                deck.draw_moment(replace(m, words=f"{step.before.player.name}: {m.words}"), age)

    def _record(self) -> str:
        period = self._context.records.record_set_by(self._context.view.evening.game_number)
        return f"{period_name(period)}: the best total!" if period else ""

    def _say(self, page: Page, game: Game, now: float) -> None:
        view, state = self._context.view, game.state
        taken_back = RETRACTIONS[view.camera.retraction] if view.camera.retraction else ""
        if view.camera.ask:
            page.say(sentences(taken_back, question(view.camera.ask, view.state)), urgent=True)
        elif view.press_is_waiting:
            page.say("One moment: the camera is still looking at the tray.")
        elif view.camera.stands_at:
            page.say(
                f"The tray is clear, so you stand on {state.turn.score}. Throw the cargo to go on."
            )
        elif state.computer_to_play and now - self._stray_throw_at < _STRAY_SECONDS:
            page.say(f"Those dice do not count: it is {state.player.name}'s turn.")
        elif state.finished and now - self.reveal.at >= linger(game):
            review = None if self.reveal.pending else view.review
            again = (
                "Throw five dice to play again."
                if view.camera_in_play and not (view.rolls_for_people or game.competition)
                else ""
            )
            if unclaimed_record(self._context):
                again = "Press the yellow button to put your name to the record."
            page.say(sentences(verdict(state, review) if review else "", again) or self._message)
        elif not (self.reveal.pending and state.over):
            page.say(sentences(taken_back, self._message))
