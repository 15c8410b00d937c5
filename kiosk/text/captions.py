"""The scoreboard's words for where a game stands."""

from typing import NamedTuple

from kiosk.rules.contest import Stage
from kiosk.rules.events import Source, Stand
from kiosk.rules.game import Game
from kiosk.rules.options import Format
from kiosk.rules.state import State
from kiosk.table.view import View
from kiosk.text import play
from kiosk.text.language import tr, tr_plural
from kiosk.text.terms import hammer_needs
from kiosk.text.words import name_of, sentences


class Caption(NamedTuple):
    headline: str
    """Eight words at most, counting a name as one."""
    detail: str = ""


def progress(state: State) -> str:
    rules, number = state.rules, state.round + 1
    if state.over:
        return tr("Game over")
    if state.stage is not Stage.ROUND or rules.format is Format.POT:
        return play.name_of_leg(state.stage, state.round)
    if rules.format is Format.WHO_BUYS:
        still_in = tr("{count} still in", count=len(state.contest.lineup))
        return tr("The final") if state.contest.is_final(rules) else still_in
    if rules.counts_rounds:
        return tr("Round {number} of {rounds}", number=number, rounds=rules.rounds)
    return tr("Round {number}, first to {target}", number=number, target=rules.target)


def need(state: State) -> str:
    turn = state.turn
    if state.stage is Stage.OPENING:
        return tr("Throw one die")
    if turn.has_crew:
        return tr("Cargo {score}", score=turn.score)
    return tr("Needs a {face}", face=turn.rules.berths[len(turn.banked)])


def _whose_throw(state: State, whole_turns: bool) -> str:
    name = name_of(state.player)
    if not state.player.is_person:
        return tr("{name} is next.", name=name)
    if whole_turns and state.stage is not Stage.OPENING:
        return tr("{name}, play, then give the score.", name=name)
    count = state.dice_to_throw
    return tr_plural("{name}, throw {n} die.", "{name}, throw {n} dice.", count, name=name)


def caption(game: Game, whole_turns: bool, lingering: bool) -> Caption:
    """While `lingering`, the dice of a turn that has just ended are still on show."""
    state, steps, latest = game.state, game.steps, game.latest_step
    news = tr("Undone.") if game.latest_undo and not game.latest_undo.automatic else ""
    if latest and state.begun:
        last = steps[-2 if steps[-1].move == Stand(automatic=True) else -1 :]
        news = sentences(*map(play.explain_step, last))
    roll, turn = latest.roll if latest else None, state.turn
    if roll and lingering:
        return Caption(play.explain_score(state.scores[roll.go], state), play.explain_roll(roll))
    if state.finished and state.scores and not game.latest_undo:
        last_turn = play.explain_score(state.scores[-1], state)
        return Caption("", sentences(last_turn, play.explain_consequences(steps[-1])))
    if state.over:
        return Caption("", news)
    if not turn.throws:
        return Caption(_whose_throw(state, whole_turns), sentences(news, hammer_needs(state)))
    if turn.has_crew:
        headline = tr("Stand on {score}, or throw again?", score=turn.score)
        if not state.player.is_person:
            headline = tr("Cargo {score}.", score=turn.score)
        return Caption(headline, sentences(news, hammer_needs(state)))
    count = state.dice_to_throw
    again = tr_plural("Throw {n} die.", "Throw {n} dice.", count) if state.player.is_person else ""
    if not (latest and roll):
        return Caption(again, sentences(news, play.still_needed(turn), hammer_needs(state)))
    stood = (
        play.explain_score(score, state) for score in state.scores[len(latest.before.scores) :]
    )
    detail = sentences(*stood, play.sent_back(turn), play.still_needed(turn), hammer_needs(state))
    return Caption(sentences(play.what_banked(roll), again), detail)


def what_undo_does(view: View) -> str:
    if view.earlier and (game := view.earlier[-1].game) is not view.game and game:
        return (
            tr("Go back to the last game.") if game.state.over else tr("Take back the last change.")
        )
    if view.can_undo_seating:
        return tr("Take back the last change to the players.")
    if view.source is Source.SOFTWARE:
        return tr("Take back the last throw or stand. Software dice will fall the same.")
    return tr("Take back the last thing that a player did.")
