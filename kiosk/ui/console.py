"""What the screens can reach."""

from dataclasses import dataclass, field

from hardware.machine import Machine
from kiosk.rules.events import Source, line_up
from kiosk.rules.options import Rules
from kiosk.settings.declaration import Value
from kiosk.settings.keeper import SettingsKeeper
from kiosk.settings.values import Settings
from kiosk.table import Table, seats
from kiosk.ui.screen import ScreenStack
from kiosk.ui.sound import Cue, Speaker

DICE_IN_PLAY = {
    Source.CAMERA: "Real dice",
    Source.ENTERED: "Real dice, by button",
    Source.SOFTWARE: "Software dice",
    Source.DEMO: "Demo dice",
}


@dataclass
class Console:
    table: Table
    keeper: SettingsKeeper = field(default_factory=SettingsKeeper)
    machine: Machine = field(default_factory=Machine)
    speaker: Speaker = field(default_factory=Speaker)
    screens: ScreenStack = field(default_factory=ScreenStack)
    wrong_pins: int = 0
    pin_locked_until: float = float("-inf")

    @property
    def settings(self) -> Settings:
        return self.table.settings

    def sound(self, cue: Cue | None) -> None:
        self.speaker.play(cue, self.settings["volume"])

    def start(self, rules: Rules, now: float) -> None:
        """For whoever is at the table, or else for two."""
        table = self.table
        if table.occupied and table.state.rules == rules:
            table.rematch(now)
        else:
            table.start(
                seats.enough(table.next_players if table.occupied else line_up(2), rules),
                now,
                rules,
            )
        self.screens.close_all()

    def change(self, key: str, value: Value, game: str | None = None) -> None:
        """Raises BadInputError, and changes nothing, if the value makes no sense."""
        old = self.settings
        new = old.with_game(game, {key: value}) if game else old.with_value(key, value)
        self.table.settings = new.checked()
        self.table.journal.in_background(lambda: self.keeper.save(key, value, game))
