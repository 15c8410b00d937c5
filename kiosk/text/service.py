"""How the landlord's jobs turned out."""

from datetime import datetime

RESET = "The boards are empty. Past games stay in the history."
NAME_REMOVED = "It is gone."
NO_HISTORY = "The demo keeps no history."
NOT_A_PI = "Only a Raspberry Pi is shut down from here. Esc closes the window."
SHUTTING_DOWN = "Switch off at the wall once the screen is dark."


def failed(cause: str) -> str:
    return f"That did not work: {cause}." if cause else "That did not work."


def exported(folder: str) -> str:
    return f"Saved in the folder {folder}. You can take the stick out."


def clock_set(moment: datetime) -> str:
    return f"It is now {moment:%H:%M} on {moment.day} {moment:%B %Y}."
