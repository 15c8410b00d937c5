"""Ready-made players for empty seats."""

from collections.abc import Sequence
from itertools import count

from kiosk.rules.events import Brain, Player
from kiosk.rules.options import Rules


def guest(seated: Sequence[Player]) -> Player:
    taken = {player.id for player in seated}
    start = sum(player.is_person for player in seated) + 1
    number = next(n for n in count(start) if f"guest-{n}" not in taken)
    return Player(f"guest-{number}", f"Player {number}")


def computer(seated: Sequence[Player], brain: Brain) -> Player:
    taken = {player.id for player in seated}
    number = next(n for n in count(1) if f"{brain}-{n}" not in taken)
    return Player(f"{brain}-{number}", brain.capitalize() + f" {number}" * (number > 1), brain)


def enough(players: tuple[Player, ...], rules: Rules) -> tuple[Player, ...]:
    """Someone left alone in a game for two gets the house to play against."""
    return (
        players if len(players) >= rules.least_seats else (*players, computer(players, Brain.HOUSE))
    )
