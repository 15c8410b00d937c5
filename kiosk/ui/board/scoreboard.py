"""The screen that a game is played on."""

import math
from collections.abc import Hashable

from pygame import FRect

from kiosk.odds.advice import Advice
from kiosk.rules.contest import Stage
from kiosk.rules.events import Declare, Source
from kiosk.rules.game import Game, Roll
from kiosk.rules.moments import Moment, moment_of
from kiosk.rules.turn import MIDNIGHT, Turn
from kiosk.text import captions
from kiosk.text.camera import RETRACTIONS, dice_status, question
from kiosk.text.captions import Caption
from kiosk.text.language import language, tr
from kiosk.text.odds import hint_lines, verdict
from kiosk.text.settings import game_name, period_name
from kiosk.text.words import name_of, named, sentences
from kiosk.ui.board.buttons import scoreboard_actions
from kiosk.ui.board.camera_view import draw_camera
from kiosk.ui.board.cards import draw_result, draw_rules
from kiosk.ui.board.deck import SLIDE_SECONDS, Deck
from kiosk.ui.board.reveal import LINGER_SECONDS, Reveal, linger
from kiosk.ui.board.scores import draw_key_figures, draw_scores
from kiosk.ui.board.tumble import landing_order_of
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
        self._said: tuple[Game | None, object, Caption] = None, None, Caption("")
        self._chances: Advice | None = None

    def update(self, now: float) -> None:
        self._now = now
        self.reveal.update(self._context.view, now)

    def _caption(self, game: Game, now: float) -> Caption:
        whole_turns = self._context.view.scores_whole_turns
        if whole_turns and not self._has_begun:
            return Caption(
                tr("Throw and bank your own dice."), tr("The table asks for one score a turn.")
            )
        terms = whole_turns, self._lingering_roll(game, now) is not None
        if self._said[0] is not game or self._said[1] != (*terms, language()):
            self._said = game, (*terms, language()), captions.caption(game, *terms)
        return self._said[2]

    def _lingering_roll(self, game: Game, now: float) -> Roll | None:
        """The last throw of a turn that has only just ended."""
        roll = game.latest_step.roll if game.latest_step else None
        has_ended = roll and roll.go < len(game.state.scores)
        return roll if has_ended and now - self.reveal.at < LINGER_SECONDS else None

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
            below = painter.part(draw_key_figures, game, view.evening.games_won, second)
            spare = painter.part(
                draw_scores, game, below, self._steady(advice, game, now), wanted, camera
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
            painter.text(tr("Not saved"), tag, 20, INK, heavy=True)
        latecomers = len(view.evening.latecomers)
        notes = (
            name,
            captions.progress(state),
            dice_status(view),
            tr("{count} waiting", count=latecomers) * bool(latecomers),
            tr("* corrected") * bool(game.corrected),
            tr("? not followed") * bool(game.unknown),
        )
        page.status = " · ".join(filter(None, notes))
        self._say(page, game, now)

    def _steady(self, advice: Advice | None, game: Game, now: float) -> Advice | None:
        """The last chances stay up for a moment while new ones are worked out."""
        if advice or (now - self.reveal.at > 1 and not self.reveal.pending):
            self._chances = advice
        fits = self._chances and len(self._chances.chances) == len(game.state.players)
        return self._chances if fits else None

    def _draw_deck(
        self, deck: Deck, game: Game, now: float, advice: Advice | None, room: float
    ) -> bool:
        """Whether there is a turn to show."""
        view, state, age = self._context.view, game.state, now - self.reveal.at
        if self.reveal.tumbling and (coming := view.game.latest_step):
            before = coming.roll.before if coming.roll else Turn(state.rules)
            deck.draw_tumble(before, landing_order_of(coming), now - view.changed_at)
            deck.draw_heading(named(coming.after, [coming.thrower or 0]), "")
            return True
        step = game.latest_step
        roll = step.roll if step else None
        landed = landing_order_of(step) if step and step.source is Source.SOFTWARE else ()
        if roll and self._lingering_roll(game, now):
            turn = roll.after
            if moment_of(roll.before, turn) is Moment.SINKING and age >= SLIDE_SECONDS:
                deck.draw_sinking(turn, age - SLIDE_SECONDS)
            else:
                deck.draw_turn(roll.before, turn, age, landed)
            outcome = tr("Scores {score}", score=turn.score) if turn.has_crew else tr("No cargo")
            deck.draw_heading(named(state, [roll.seat]), "" if turn.five_alike else outcome)
        elif state.finished or not state.begun:
            return False
        elif state.stage is Stage.OPENING:
            deck.draw_ship(state.turn, berths=False)
            deck.draw_heading(name_of(state.player), captions.need(state))
            for opening in state.openings[-1:]:
                deck.draw_afloat(opening.face)
        else:
            roll = roll if roll and roll.go == len(state.scores) else None
            deck.draw_turn(
                roll.before if roll else Turn(state.rules),
                state.turn,
                age if roll else SLIDE_SECONDS,
                landed if roll else (),
            )
            deck.draw_heading(name_of(state.player), captions.need(state), state.turn.throws_left)
            if stands_at := view.camera.stands_at:
                deck.draw_note(
                    tr("Standing in {seconds}", seconds=max(math.ceil(stands_at - now), 1)),
                    width=room,
                )
            elif advice and view.hints and state.person_to_play and age > SLIDE_SECONDS:
                deck.draw_note(*hint_lines(state, advice, ROUGHLY), width=room)
        if roll and (moment := moment_of(roll.before, roll.after)):
            deck.draw_moment(moment, age)
        return True

    def _draw_score_keys(self, page: Page, deck: Deck, game: Game, now: float) -> None:
        state, step = game.state, game.latest_step
        opening = state.stage is Stage.OPENING
        page.painter.box(page.halves()[0], PANEL)
        deck.draw_heading(
            name_of(state.player), captions.need(state) if opening else tr("Your turn")
        )
        scoring.draw_for_touch(page, scoring.quick_keys(self._context), deck.at(16, 180, 688, 304))
        if step and isinstance(step.move, Declare):
            turn, age = state.scores[-1].turn, now - self.reveal.at
            if turn.score >= MIDNIGHT and age < LINGER_SECONDS and (m := moment_of(turn, turn)):
                deck.draw_moment(m, age, name_of(step.before.player))

    def _record(self) -> str:
        period = self._context.records.record_set_by(self._context.view.evening.game_number)
        return tr("{period}: the best total!", period=period_name(period)) if period else ""

    def _say(self, page: Page, game: Game, now: float) -> None:
        view, state = self._context.view, game.state
        taken_back = tr(RETRACTIONS[view.camera.retraction]) if view.camera.retraction else ""
        if view.camera.ask:
            headline, detail = question(view.camera.ask, view.state)
            page.announce(headline, sentences(taken_back, detail), urgent=True)
        elif view.press_is_waiting:
            page.announce(tr("One moment."), tr("The camera is still looking at the tray."))
        elif view.camera.stands_at:
            headline = tr("You stand on {score}.", score=state.turn.score)
            page.announce(headline, tr("The tray is clear. Throw the cargo to go on."))
        elif state.computer_to_play and now - self._stray_throw_at < _STRAY_SECONDS:
            detail = tr("It is {name}'s turn.", name=name_of(state.player))
            page.announce(tr("Those dice do not count."), detail)
        elif self.reveal.tumbling:
            page.announce(tr("Here they come\N{HORIZONTAL ELLIPSIS}"))
        elif state.finished and now - self.reveal.at >= linger(game):
            page.say(self._after_the_game(game) or self._caption(game, now).detail)
        elif taken_back:
            page.announce(taken_back, self._caption(game, now).headline)
        else:
            page.announce(*self._caption(game, now))

    def _after_the_game(self, game: Game) -> str:
        view = self._context.view
        review = None if self.reveal.pending else view.review
        said = [verdict(game.state, review)] if review else []
        if unclaimed_record(self._context):
            said.append(tr("Press the yellow button to put your name to the record."))
        elif view.camera_in_play and not (view.rolls_for_people or game.competition):
            said.append(tr("Throw five dice to play again."))
        return sentences(*said)
