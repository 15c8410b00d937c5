"""What only a front end knows: how far it has got with showing the game."""

from typing import NamedTuple

from kiosk.club.records import Period
from kiosk.rules.evening import DiceChoice
from kiosk.rules.events import Source
from kiosk.rules.game import Game, Roll
from kiosk.table.view import View


class Showing(NamedTuple):
    game: Game
    """It is behind the view's while dice tumble, or a move is being saved."""
    is_behind: bool = False
    is_tumbling: bool = False
    is_lingering: bool = False
    """Whether the dice of a turn that has just ended are still on show."""
    is_just_scored: bool = False
    """Whether a press is more likely one too many than meant for what comes next."""
    has_begun: bool = True
    """Whether those who score their own dice have said that everyone is seated."""
    saw_stray_throw: bool = False
    record: Period | None = None
    """The longest period for which this game has set a record."""
    record_is_unclaimed: bool = False

    @property
    def lingering_roll(self) -> Roll | None:
        """The last throw of a turn whose dice are still on show."""
        step = self.game.latest_step
        return step.roll if step and self.is_lingering else None

    def asks_for_scores(self, view: View) -> bool:
        """Quick scoring, going by the game that is on show."""
        state = self.game.state
        chosen = view.source is Source.ENTERED and view.dice_choice is DiceChoice.ENTERED
        return chosen and state.person_to_play and not (state.turn.throws or self.game.faces_owed)
