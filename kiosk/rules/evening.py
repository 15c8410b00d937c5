"""Everything that one group of players has at the table. A power cut must keep all of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from kiosk.rules import stakes
from kiosk.rules.events import Player
from kiosk.rules.game import Game


class DiceChoice(StrEnum):
    AUTO = "auto"
    CAMERA = "camera"
    SOFTWARE = "software"
    ENTERED = "entered"
    """Real dice, with one score entered for each turn."""
    EACH_THROW = "each-throw"

    @property
    def uses_camera(self) -> bool:
        return self in (DiceChoice.AUTO, DiceChoice.CAMERA)


class Balance(NamedTuple):
    """What a player has won so far. Tokens come from other players, and gold from nobody."""

    player: Player
    tokens: int = 0
    gold: int = 0


def merged(balances: Iterable[Balance]) -> tuple[Balance, ...]:
    """One balance for each player, leaving out those with nothing won or owed."""
    by_id: dict[str, Balance] = {}
    for player, tokens, gold in balances:
        earlier = by_id.get(player.id, Balance(player))
        by_id[player.id] = Balance(earlier.player, earlier.tokens + tokens, earlier.gold + gold)
    return tuple(balance for balance in by_id.values() if balance.tokens or balance.gold)


@dataclass(frozen=True)
class Evening:
    game: Game | None = None
    """Under way, or finished and still on screen."""
    unseated: tuple[Balance, ...] = ()
    """The balances that this game's `Sitting` does not hold, such as those of leavers."""
    latecomers: tuple[Player, ...] = ()
    """They have a seat in the next game."""
    dice: DiceChoice | None = None
    """The players' own choice, which outranks the setting. So does `hints`."""
    hints: bool | None = None
    games_won: tuple[int, ...] = ()
    """By each seat, in the earlier games of this run of rematches."""
    game_number: int = field(default=0, compare=False)
    """Goes up with each new game, so that listeners can tell games apart. It is not stored."""

    @property
    def balances(self) -> tuple[Balance, ...]:
        """As they would stand if everyone went home now. Their tokens add up to zero."""
        if not self.game:
            return self.unseated
        state = self.game.state
        seated = map(Balance, state.players, stakes.settled(self.game), stakes.purses(state))
        return merged((*seated, *self.unseated))
