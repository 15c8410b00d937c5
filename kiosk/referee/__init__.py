"""What a resting tray means in the current state of the game. Pure: it only gives rulings."""

from kiosk.referee.judging import judge
from kiosk.referee.rulings import Ask, Doubt, Memory, Ruling

__all__ = ["Ask", "Doubt", "Memory", "Ruling", "judge"]
