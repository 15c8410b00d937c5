"""Two imaginary people who play the demo until a real one joins in."""

from kiosk.rules.events import Player, line_up
from kiosk.rules.house import house_stands
from kiosk.table.commands import EndEvening, RollDice, SettleUp, StandOnCargo, Start
from kiosk.table.inbox import Inbox

_WINNER_SECONDS = 8.0


def play_itself(inbox: Inbox, now: float, pause: float = 1.8) -> None:
    """Make the next move for two imaginary people, if one is due."""
    view = inbox.view
    waited = now - view.changed_at
    if view.evening.game is None or (view.state.over and waited > _WINNER_SECONDS):
        inbox.put(Start(view.settings.rules, line_up(people=2)), now)
    elif waited > pause and view.camera_in_play and RollDice in view.legal:
        inbox.put(StandOnCargo() if house_stands(view.state) else RollDice(), now)


def clear_table(inbox: Inbox, now: float) -> None:
    for command in (EndEvening(), SettleUp()):
        if type(command) in inbox.view.legal:
            inbox.put(command, now)
            inbox.deliver(now)


def join_in(inbox: Inbox, now: float) -> None:
    """A real person takes over, against the computer."""
    settings = inbox.view.settings
    players = Player("guest-1", "Guest"), Player.computer(settings.computer)
    clear_table(inbox, now)
    inbox.put(Start(settings.rules, players), now)
