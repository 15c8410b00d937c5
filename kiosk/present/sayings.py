"""What the message bar says during a game, and the notes above it."""

from typing import NamedTuple

from kiosk.present.showing import Showing
from kiosk.rules.events import EarlyFinish
from kiosk.table.commands import FinishEarly
from kiosk.table.view import View
from kiosk.text import captions
from kiosk.text.camera import RETRACTIONS, dice_status, question
from kiosk.text.competitions import title, what_hangs_on
from kiosk.text.language import for_tr, tr
from kiosk.text.odds import verdict
from kiosk.text.words import name_of, named, sentences


class Saying(NamedTuple):
    headline: str
    """A few words to be read across the room."""
    detail: str = ""
    urgent: bool = False


def _caption(view: View, showing: Showing) -> captions.Caption:
    whole_turns = showing.asks_for_scores(view)
    if whole_turns and not showing.has_begun:
        return captions.Caption(
            tr("Throw and bank your own dice."), tr("The table asks for one score a turn.")
        )
    return captions.caption(showing.game, whole_turns, showing.is_lingering)


def _after_the_game(view: View, showing: Showing) -> str:
    review = None if showing.is_behind else view.review
    said = [verdict(showing.game.state, review)] if review else []
    if showing.record_is_unclaimed:
        said.append(tr("Press the yellow button to put your name to the record."))
    elif view.camera_in_play and not (view.rolls_for_people or showing.game.competition):
        said.append(tr("Throw five dice to play again."))
    return sentences(*said)


def saying_of(view: View, showing: Showing) -> Saying:
    state, camera = showing.game.state, view.camera
    taken_back = tr(RETRACTIONS[camera.retraction]) if camera.retraction else ""
    if camera.ask:
        headline, detail = question(camera.ask, view.state)
        return Saying(headline, sentences(taken_back, detail), urgent=True)
    if view.press_is_waiting:
        return Saying(tr("One moment."), tr("The camera is still looking at the tray."))
    if camera.stands_at:
        headline = tr("You stand on {score}.", score=state.turn.score)
        return Saying(headline, tr("The tray is clear. Throw the cargo to go on."))
    if state.computer_to_play and showing.saw_stray_throw:
        detail = tr("It is {name}'s turn.", name=name_of(state.player))
        return Saying(tr("Those dice do not count."), detail)
    if showing.is_tumbling:
        return Saying(tr("Here they come\N{HORIZONTAL ELLIPSIS}"))
    caption = _caption(view, showing)
    if state.finished and not showing.is_lingering:
        return Saying("", _after_the_game(view, showing) or caption.detail)
    if not state.begun and view.billing:
        caption = caption._replace(detail=what_hangs_on(view.billing, view.state) or caption.detail)
    for competition, _ in view.matches_on_offer[:1]:
        words = for_tr("This is a friendly. For your match in {competition}, press red.")
        caption = caption._replace(detail=tr(words, competition=title(competition, view.club)))
    if FinishEarly in view.legal and not (showing.is_behind or showing.is_lingering):
        leader = named(view.state, view.state.after(EarlyFinish()).winners)
        certain = tr("Nobody can catch {name}: finish now, or play on.", name=leader)
        caption = caption._replace(detail=certain)
    return Saying(taken_back, caption.headline) if taken_back else Saying(*caption)


def notes_of(view: View, showing: Showing) -> tuple[str, ...]:
    game, latecomers = showing.game, len(view.evening.latecomers)
    notes = (
        captions.progress(game.state),
        dice_status(view),
        tr("{count} waiting", count=latecomers) * bool(latecomers),
        tr("* corrected") * bool(game.corrected),
        tr("? not followed") * bool(game.unknown),
    )
    return tuple(filter(None, notes))
