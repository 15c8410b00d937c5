"""Turns what the board offers into what the three buttons do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hardware.buttons import Button
from kiosk.present.offers import Errand, Offer, Offers
from kiosk.table import commands
from kiosk.text.language import tr
from kiosk.ui.board.reveal import Reveal
from kiosk.ui.club.competition import open_competition
from kiosk.ui.context import PlayContext
from kiosk.ui.play import dice, fix, scoring
from kiosk.ui.play.line_up import OneSeat, open_line_up, unclaimed_record
from kiosk.ui.screen import Action, Actions

Begin = Callable[[int], None]
"""Is given the number of a game whose players are settled, so that scoring starts."""


def _run(context: PlayContext, errand: Errand, begin: Begin, now: float) -> None:
    view = context.view
    match errand:
        case Errand.MENU:
            fix.open_menu(context)
        case Errand.PLAYERS:
            open_line_up(context, now)
        case Errand.CLAIM_RECORD if holder := unclaimed_record(context):
            context.screens.push(OneSeat(context, holder))
        case Errand.BEGIN:
            begin(view.evening.game_number)
        case Errand.PLAY_AGAIN:
            begin(view.evening.game_number + 1)
            context.send(commands.Start(view.game.rules), now)
        case Errand.NEXT_MATCH if competition := view.game.competition:
            context.change_club(commands.ConfirmResult(), now)
            open_competition(context, competition)
        case Errand.THROW:
            dice.throw(context, now)
        case Errand.ENTER_THROW:
            dice.enter(context, now)
        case Errand.ENTER_SCORE:
            scoring.open_pad(context, scoring.quick_keys(context))


def scoreboard_actions(
    context: PlayContext, offers: Offers, reveal: Reveal, begin: Begin, now: float
) -> Actions:
    def action(offer: Offer) -> Action:
        does = offer.does
        return Action(
            offer.label,
            partial(_run, context, does, begin)
            if isinstance(does, Errand)
            else context.sender(does),
            once=not (offer.is_a_throw or does is Errand.MENU),
            slow=offer.is_a_throw,
            or_held=action(offer.if_held) if offer.if_held else None,
        )

    if reveal.takes_presses(now):
        skip = Action(tr("Skip"), lambda now: reveal.skip(context.view.game), skips=True)
        return dict.fromkeys(Button, replace(skip, lit=False)) | {Button.ROLL: skip}
    return {button: action(offer) for button, offer in offers.items()}
