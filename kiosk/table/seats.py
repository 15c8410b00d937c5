"""Who sits at the table: ready-made players, and the line-up for the next game."""

from collections.abc import Sequence
from itertools import count

from kiosk.rules.events import Abandon, Brain, Player, Sitting
from kiosk.rules.options import Rules
from kiosk.rules.stakes import next_sitting
from kiosk.rules.state import State


def guest(seated: Sequence[Player], preferred: int | None = None) -> Player:
    taken = {player.id for player in seated}
    start = preferred or sum(player.is_person for player in seated) + 1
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


def next_game(
    state: State, staying: tuple[Player, ...], leaver: Player | None
) -> tuple[tuple[Player, ...], Sitting | None]:
    """`staying` is the game's lineup in seat order, then any latecomers."""
    players = enough(tuple(player for player in staying if player != leaver), state.rules)
    if not (state.finished or state.sitting):
        return players, None
    sitting = next_sitting(state if state.finished else state.after(Abandon()))  # antes go back
    balances, starter = dict(zip(staying, sitting.tokens, strict=False)), staying[sitting.starter]
    first = players.index(starter) if starter in players else sitting.starter % len(players)
    return players, Sitting(first, tuple(balances.get(p, 0) for p in players), sitting.gold)
