"""The scoreboard's words for where a game stands."""

from kiosk.rules import stakes
from kiosk.rules.contest import Stage
from kiosk.rules.events import Source, Stand
from kiosk.rules.game import Game
from kiosk.rules.options import Format
from kiosk.rules.state import State
from kiosk.table.view import View
from kiosk.text.play import explain_step, name_of_leg
from kiosk.text.terms import hammer_needs
from kiosk.text.words import count_dice, sentences


def progress(state: State) -> str:
    rules = state.rules
    if state.over:
        return "Game over"
    if rules.format is Format.POT and state.stage is Stage.ROUND:
        return f"{stakes.pot(state)} in the pot"
    leg = name_of_leg(state.stage, state.round)
    if state.stage is not Stage.ROUND:
        return leg
    return f"{leg} of {rules.rounds}" if rules.counts_rounds else f"{leg}, first to {rules.target}"


def need(state: State) -> str:
    turn = state.turn
    if state.stage is Stage.OPENING:
        return "Throw one die"
    if turn.has_crew:
        return f"Cargo {turn.score}"
    return f"Needs a {turn.rules.berths[len(turn.banked)]}"


def _prompt(state: State, whole_turns: bool) -> str:
    if not state.player.is_person:
        return "" if state.turn.throws else f"{state.player.name} is next."
    if whole_turns and state.stage is not Stage.OPENING:
        return f"{state.player.name}, play your turn, then give the score."
    if state.cargo_waiting:
        return f"Stand, or throw {'one or both' if state.turn.keepable else 'both'} again?"
    who = "Throw" if state.turn.throws else f"{state.player.name}, throw"
    return f"{who} {count_dice(state.dice_to_throw)}."


def message(game: Game, whole_turns: bool = False) -> str:
    steps, state = game.steps, game.state
    if undo := game.latest_undo:
        news = "" if undo.automatic else "Undone."
    elif not state.begun:
        news = ""
    else:
        news = " ".join(
            map(explain_step, steps[-2 if steps[-1].move == Stand(automatic=True) else -1 :])
        )
    if state.over:
        return news
    return sentences(news, _prompt(state, whole_turns), hammer_needs(state))


def what_undo_does(view: View) -> str:
    if view.earlier and (game := view.earlier[-1].game) is not view.game and game:
        return "Go back to the last game." if game.state.over else "Take back the last change."
    if view.can_undo_seating:
        return "Take back the last change to the players."
    if view.source is Source.SOFTWARE:
        return "Take back the last throw or stand. Software dice will fall the same."
    return "Take back the last thing that a player did."
