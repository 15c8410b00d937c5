"""The screen on which a game is played."""

from pygame import FRect

from hardware.buttons import Button
from kiosk.narration.play import explain_result, explain_score, explain_step
from kiosk.rules.events import Join, Stand, Undo
from kiosk.rules.game import Game
from kiosk.rules.state import State
from kiosk.rules.turn import THROWS, Turn, count_dice
from kiosk.table import Table
from kiosk.ui.dice import draw_turn
from kiosk.ui.menus import Menus
from kiosk.ui.painter import BRASS, CHALK, MIST, PANEL, RAISED, Painter
from kiosk.ui.scores import draw_scores
from kiosk.ui.screen import BODY, Action, Actions, Screen, draw_message

DROP_SECONDS = 0.25
LINGER_SECONDS = 2.0
"""How long a finished turn's dice stay up. Anything that happens next cuts this short."""
_TURN = FRect(BODY.topleft, (700, BODY.height))
_SCORES = FRect(_TURN.right + 12, BODY.top, BODY.width - _TURN.width - 12, BODY.height)
_DICE = FRect(_TURN.left + 24, _TURN.top + 138, _TURN.width - 52, 294)
_CAMERA = FRect(_TURN.right - 196, _TURN.bottom - 148, 180, 136)


def _prompt(state: State) -> str:
    if state.finished:
        return explain_result(state)
    if not state.player.is_person:
        return "" if state.turn.throws else f"{state.player.name} is next."
    if state.cargo_waiting:
        return "Stand, or throw both again?"
    who = "Throw" if state.turn.throws else f"{state.player.name}, throw"
    return f"{who} {count_dice(state.turn.dice_to_throw)}."


def _message(game: Game) -> str:
    steps = game.steps
    if isinstance(steps[-1].move, Join):
        news = "Bank a 6, then a 5, then a 4."
    else:
        latest = steps[-2:] if steps[-1].move == Stand(automatic=True) else steps[-1:]
        news = " ".join(map(explain_step, latest))
    undone = "Undone." if isinstance(game.events[-1], Undo) else ""
    return " ".join(filter(None, (undone, news, _prompt(game.state))))


class Scoreboard(Screen):
    def __init__(self, table: Table, menus: Menus) -> None:
        self._table, self._menus = table, menus

    def actions(self, now: float) -> Actions:
        table, state = self._table, self._table.state
        actions = {Button.FIX: Action("Undo / menu", self._menus.open_fix)}
        if state.over:
            # Not at once, or one press too many on the last throw would hide who won.
            if now - table.changed_at >= LINGER_SECONDS:
                actions[Button.ROLL] = Action("Play again", lambda t: table.start(state.players, t))
                actions[Button.STAND] = Action("New players", self._menus.open_new_game)
        elif table.waiting_for_person:
            if table.rolls_for_people:
                label = f"Throw {count_dice(state.turn.dice_to_throw)}"
                actions[Button.ROLL] = Action(label, table.roll)
            elif table.ask or not table.camera_in_play:
                actions[Button.ROLL] = Action("Enter dice", self._menus.open_entry)
            if state.cargo_waiting:
                actions[Button.STAND] = Action(f"Stand on {state.turn.score}", table.stand)
        return actions

    def draw(self, painter: Painter, now: float) -> None:
        table = self._table
        assert table.game is not None
        painter.box(_TURN, PANEL)
        self._draw_turn(painter, table.game, now - table.changed_at)
        spare = draw_scores(painter, table.state, _SCORES)
        if table.camera_in_play and table.lookout.sight:
            painter.picture(
                table.lookout.sight.preview, max(spare, _CAMERA, key=lambda box: box.height)
            )
        if table.ask:
            draw_message(painter, table.ask.message, urgent=True)
        else:
            draw_message(painter, _message(table.game))

    def _draw_turn(self, painter: Painter, game: Game, age: float) -> None:
        state, step = game.state, game.steps[-1]
        turn, headline = state.turn, f"{state.player.name} to play"
        just_scored = state.scores and not turn.throws and age < LINGER_SECONDS
        if isinstance(game.events[-1], Undo):
            just_scored, age = False, DROP_SECONDS
        if state.finished:
            turn, headline = state.scores[-1].turn, explain_result(state)
        elif just_scored:
            turn, headline = state.scores[-1].turn, explain_score(state.scores[-1], state)
        painter.text(
            headline, FRect(_DICE.left, _TURN.top + 10, _DICE.width, 66), 84, BRASS, "left"
        )
        line = FRect(_DICE.left, _TURN.top + 78, _DICE.width, 36)
        if state.finished:
            last = state.scores[-1]
            painter.text(f"Last turn: {explain_score(last, state)}", line, 38, MIST, "left")
        elif just_scored:
            painter.text(f"Next: {state.player.name}", line, 38, CHALK, "left")
        else:
            painter.text(
                f"Round {state.round + 1} of {state.rules.rounds}", line, 38, CHALK, "left"
            )
            _draw_throws_left(painter, turn, line)
        roll = step.roll
        drop = 22 * max(1 - age / DROP_SECONDS, 0) ** 2 if roll else 0
        draw_turn(painter, turn, _DICE, len(roll.before.banked) if roll else 0, drop)


def _draw_throws_left(painter: Painter, turn: Turn, line: FRect) -> None:
    left = turn.throws_left
    words = f"{left} {'throw' if left == 1 else 'throws'} left"
    painter.text(words, line.move(-100, 0), 38, CHALK, "right")
    for place in range(THROWS):
        painter.disc(
            (line.right - 72 + place * 30, line.centery), 11, BRASS if place < left else RAISED
        )
