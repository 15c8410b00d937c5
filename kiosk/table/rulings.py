"""What the referee's rulings do to the evening."""

from dataclasses import replace

from kiosk.referee import Ruling
from kiosk.rules.events import Source, Stand, Throw
from kiosk.rules.turn import DICE, Faces
from kiosk.table.announcements import StrayThrow
from kiosk.table.inputs import Cover
from kiosk.table.scorebook import Scorebook
from kiosk.table.view import Phase, View

_WINNER_SECONDS = 5.0  # a throw sooner than this is by someone who has not seen the game end


def carry_out(ruling: Ruling, book: Scorebook) -> None:
    moves = ruling.moves
    if ruling.replaces_last and (undo := book.game.last_choice()):
        book.take_back(replace(undo, automatic=True))
    if not moves:
        return
    game, last = book.game, moves[-1]
    if isinstance(last, Throw) and game.state.implies_stand(len(last.faces)):
        following = game.state.after(Stand())
        # Real dice never stand in for the computer's, nor for software dice that are owed.
        if not following.person_to_play or game.faces_owed_in(following):
            moves = (Stand(),)
    book.play(moves)


def answer_idle_throw(faces: Faces, view: View, book: Scorebook, now: float) -> None:
    """Five dice thrown while no person is to play are a way to start a game with no button."""
    if len(faces) != DICE:
        return
    if view.phase is Phase.EMPTY and view.cover in (Cover.NONE, Cover.MENU):
        book.start(view.settings.rules)
    elif view.is_running and not view.state.over:
        book.announce(StrayThrow())
    elif view.is_running and now - view.changed_at >= _WINNER_SECONDS and not view.game.competition:
        book.start(view.game.rules)
        state = book.game.state
        if state.person_to_play and state.dice_to_throw == DICE:
            book.play([Throw(faces, view.camera.source or Source.CAMERA)])
