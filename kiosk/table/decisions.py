"""What the referee's decisions do to the evening."""

from kiosk.referee.referee import Decision
from kiosk.rules.events import Mark, Stand, Throw, Undo
from kiosk.rules.turn import DICE
from kiosk.table.announcements import StrayThrow
from kiosk.table.inputs import Cover
from kiosk.table.scorebook import Scorebook
from kiosk.table.view import Phase, View

_WINNER_SECONDS = 5.0  # a throw sooner than this is by someone who has not seen the game end


def carry_out(decision: Decision, book: Scorebook) -> None:
    book.is_the_referees = True
    if decision.withdrawn:
        book.record(Undo(decision.withdrawn, automatic=True))
    for move, rested in decision.moves:
        game = book.game
        if isinstance(move, Throw):
            stands = game.state.implies_stand(len(move.faces))
            # Real dice never stand in for software dice that are owed.
            if game.faces_owed_in(game.state.after(Stand()) if stands else game.state):
                book.play([Stand()] if stands else [])
                return
        book.record(move, rested)
    for go, unknown in decision.marks:
        if unknown != (go in book.game.unknown) and go < len(book.game.state.scores):
            book.record(Mark(go, unknown))


def answer_idle_throw(view: View, book: Scorebook, now: float) -> bool:
    """Five dice with no person to play start a game. Gives whether they are its first throw."""
    if view.phase is Phase.EMPTY and view.cover in (Cover.NONE, Cover.MENU):
        book.start(view.settings.rules)
    elif view.is_running and not view.state.over:
        book.announce(StrayThrow())
    elif view.is_running and now - view.changed_at >= _WINNER_SECONDS and not view.game.competition:
        book.start(view.game.rules)
        state = book.game.state
        return state.person_to_play and state.dice_to_throw == DICE
    return False
