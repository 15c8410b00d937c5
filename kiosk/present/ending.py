"""Whose moment the end of a game is: the buyer's if there is one, or else the winner's."""

from typing import NamedTuple

from kiosk.club.billing import Billing
from kiosk.present.flags import Flag
from kiosk.present.showing import Showing
from kiosk.present.standings import buyers
from kiosk.rules.options import Format
from kiosk.text.competitions import what_was_won
from kiosk.text.language import tr, tr_plural
from kiosk.text.play import explain_drinks, explain_result
from kiosk.text.settings import period_name
from kiosk.text.words import named

_MOST_NAMES = 3


class Ending(NamedTuple):
    who: str
    how: str
    note: str
    flags: tuple[Flag, ...]
    drinks: int = 0
    """How many they buy."""


def ending_of(showing: Showing, flags: tuple[Flag, ...], billing: Billing | None) -> Ending:
    state, period = showing.game.state, showing.record
    prize = what_was_won(billing, state) if billing else ""
    if (buying := buyers(state)) and not prize:
        winner = "" if state.rules.format is Format.WHO_BUYS else explain_result(state)
        drinkers = len(state.players) - len(state.left_in_round)
        own = tuple(flags[seat] for seat in buying)
        buys = tr_plural("buys the drinks!", "buy the drinks!", len(buying))
        return Ending(named(state, buying), buys, winner, own, drinkers)
    record = tr("{period}: the best total!", period=period_name(period)) if period else ""
    return Ending(
        named(state, state.winners) if len(state.winners) <= _MOST_NAMES else tr("A draw"),
        explain_result(state, name="").strip(),
        prize or explain_drinks(state) or record,
        tuple(flags[seat] for seat in state.winners[:_MOST_NAMES]),
    )
