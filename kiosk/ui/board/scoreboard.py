"""The screen that a game is played on."""

import math

from pygame import FRect

from hardware.buttons import Button
from kiosk.narration.words import sentences
from kiosk.odds.advice import Advice
from kiosk.odds.words import hint, verdict
from kiosk.rules.contest import Stage
from kiosk.rules.events import Throw
from kiosk.rules.game import Game
from kiosk.rules.turn import Turn, count_dice
from kiosk.store.games import DICE_KIND
from kiosk.store.records import PERIODS
from kiosk.ui.board import captions
from kiosk.ui.board.camera_view import dice_status, draw_camera
from kiosk.ui.board.cards import draw_result, draw_rules
from kiosk.ui.board.deck import SLIDE_SECONDS, Deck, moment_of
from kiosk.ui.board.reveal import Reveal, latest_step
from kiosk.ui.board.scores import draw_scores
from kiosk.ui.console import Console
from kiosk.ui.lettering import ROUGHLY
from kiosk.ui.page import Page
from kiosk.ui.play import dice, fix, players
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.theme import CORAL, INK

LINGER_SECONDS = 1.8
"""How long a finished turn's dice stay up. Anything that happens next cuts this short."""
_REMATCH_SECONDS = 1.0  # or one press too many on the last throw would hide who won
_STRAY_SECONDS = 4.0


class Scoreboard(Screen):
    def __init__(self, console: Console) -> None:
        self._console, self._table = console, console.table
        self.reveal = Reveal(console.table)
        self.stray_throw_at = float("-inf")
        self._message = captions.message(self.reveal.game) if self.reveal.game else ""
        self._chances: Advice | None = None

    def update(self, now: float) -> None:
        if self.reveal.update(now):
            game = self.reveal.game
            self._message = captions.message(game) if game else ""
            self._console.sound(captions.cue(game) if game else None)

    def actions(self, now: float) -> Actions:
        console, table, state = self._console, self._table, self._table.state
        label = (
            "Computer / more"
            if players.are_nobody_yet(table)
            else "Undo / menu"
            if state.begun
            else "Menu"
        )
        actions = {Button.FIX: Action(label, lambda now: fix.open_menu(console))}
        if state.over:
            if now - table.changed_at >= self._linger(table.game) + _REMATCH_SECONDS:
                again = "Next pot" if state.rules.format == "pot" else "Play again"
                actions[Button.ROLL] = Action(again, table.rematch, once=True)
                actions[Button.STAND] = Action(
                    "Add a name", lambda now: players.open_naming(console), once=True
                )
            return actions
        just_scored = not state.turn.throws and now - table.changed_at < LINGER_SECONDS
        if not state.begun and table.has_room:
            actions[Button.STAND] = Action(
                "Add a player", lambda now: players.add(console, False, now), once=True
            )
        elif state.open_to_join and table.has_room and not (state.cargo_waiting or just_scored):
            actions[Button.STAND] = Action(
                "Add a player", lambda now: players.open_joining(console), once=True
            )
        if table.waiting_for_person:
            if table.rolls_for_people:
                label = (
                    "Throw again"
                    if state.cargo_waiting
                    else f"Throw {count_dice(state.dice_to_throw)}"
                )
                actions[Button.ROLL] = Action(
                    label, lambda now: dice.throw(console, now), once=True
                )
            elif table.ask or not table.camera_in_play:
                actions[Button.ROLL] = Action(
                    "Enter dice", lambda now: dice.enter(console, now), once=True
                )
            if state.cargo_waiting:
                label = "Stand" if self.reveal.pending else f"Stand on {state.turn.score}"
                actions[Button.STAND] = Action(label, table.stand, once=True)
        return actions

    def draw(self, page: Page, now: float) -> None:
        table, painter, game = self._table, page.painter, self.reveal.game
        assert game is not None
        state, name = game.state, table.settings.name_of(game.rules)
        first, second = page.halves()
        painter.moving = self.reveal.pending
        deck = Deck(painter, first)
        wanted = table.settings["chances"] and len(state.players) > 1 and not state.over
        advice = table.advice if (wanted or table.hints) and not self.reveal.pending else None
        corner = None
        if table.ask:
            draw_camera(painter, table, second)
        else:
            camera = bool(table.camera_in_play or table.camera_problem)
            spare = painter.part(
                draw_scores, game, second, self._steady(advice, game, now), wanted, camera
            )
            if camera:
                corner = deck.at(548, 392, 166, 104)
                if spare.height > corner.height:
                    draw_camera(painter, table, spare)
                    corner = None
        if not self._draw_deck(deck, game, now, advice, 500 if corner else 680):
            if state.finished:
                draw_result(
                    painter,
                    state,
                    first,
                    now - self.reveal.at - self._linger(game),
                    self._record(game),
                )
            else:
                draw_rules(page, name, game.rules, first)
        elif corner:
            draw_camera(painter, table, corner)
        if self.reveal.unsaved:
            tag = FRect(second.x + 8, second.y - 10, 116, 26)
            painter.box(tag, CORAL, 8)
            painter.text("Not saved", tag, 20, INK, heavy=True)
        notes = (
            name,
            captions.progress(state),
            dice_status(table),
            f"{len(table.latecomers)} waiting" * bool(table.latecomers),
            "* corrected" * bool(game.corrected),
        )
        page.status = " · ".join(filter(None, notes))
        self._say(page, game, now)

    def _steady(self, advice: Advice | None, game: Game, now: float) -> Advice | None:
        """The last chances stay up for a moment while new ones are worked out."""
        if advice or now - self._table.changed_at > 1:
            self._chances = advice
        fits = self._chances and len(self._chances.chances) == len(game.state.players)
        return self._chances if fits else None

    @staticmethod
    def _linger(game: Game | None) -> float:
        step = game and latest_step(game)
        return LINGER_SECONDS if step and step.roll else 0

    def _draw_deck(
        self, deck: Deck, game: Game, now: float, advice: Advice | None, room: float
    ) -> bool:
        """Whether there is a turn to show."""
        table, state, age = self._table, game.state, now - self.reveal.at
        assert table.game is not None
        coming = latest_step(table.game) if self.reveal.pending else None
        if coming and isinstance(coming.move, Throw):
            before = coming.roll.before if coming.roll else Turn(state.rules)
            seat = coming.roll.seat if coming.roll else coming.before.seat
            deck.draw_tumble(before, len(coming.move.faces), now - table.changed_at)
            deck.draw_heading(coming.after.players[seat].name, "")
            return True
        step = latest_step(game)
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
            if stands_at := table.lookout.stands_at:
                deck.draw_note(f"Standing in {max(math.ceil(stands_at - now), 1)}", room)
            elif advice and table.hints and state.person_to_play and age > SLIDE_SECONDS:
                deck.draw_note(hint(state, advice).replace(". ", ".\n").replace("~", ROUGHLY), room)
        if roll and (moment := moment_of(roll.before, roll.after)):
            deck.draw_moment(moment, age)
        return True

    def _record(self, game: Game) -> str:
        state, kind = game.state, DICE_KIND[self._table.source]
        winner = state.winners[0]
        if state.rules.format != "total" or kind == "demo" or not state.players[winner].is_person:
            return ""
        mark = state.players[winner].name, state.totals[winner]
        boards = zip(PERIODS, self._table.journal.board(game.rules, kind), strict=True)
        held = [period for period, best in boards if best[:1] == (mark,)]
        return f"{held[-1]}: the best total!" if held else ""

    def _say(self, page: Page, game: Game, now: float) -> None:
        table, state = self._table, game.state
        if table.ask:
            page.say(table.ask.message, urgent=True)
        elif table.lookout.stands_at:
            page.say(
                f"The tray is clear, so you stand on {state.turn.score}. Throw the cargo to go on."
            )
        elif state.computer_to_play and now - self.stray_throw_at < _STRAY_SECONDS:
            page.say(f"Those dice do not count: it is {state.player.name}'s turn.")
        elif state.finished and now - self.reveal.at >= self._linger(game):
            review = None if self.reveal.pending else table.review
            again = (
                "Throw five dice to play again."
                if table.camera_in_play and not table.rolls_for_people
                else ""
            )
            page.say(sentences(verdict(state, review) if review else "", again) or self._message)
        elif not (self.reveal.pending and state.over):
            page.say(self._message)
