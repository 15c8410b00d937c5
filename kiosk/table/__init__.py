"""The controller: buttons, the camera and the computer become events in one game."""

from kiosk.table.table import Table

__all__ = ["Table"]
