"""How the landlord's jobs turned out."""

from datetime import datetime

RESET = "The boards are empty. Past games stay in the history."
NAME_REMOVED = "It is gone."
NO_HISTORY = "The demo keeps no history."
NOT_A_PI = "Only a Raspberry Pi is shut down from here. Esc closes the window."
SHUTTING_DOWN = "Switch off at the wall once the screen is dark."


def failed(cause: str) -> str:
    return f"That did not work: {cause}." if cause else "That did not work."


def stick_is_done(ejected: bool) -> str:
    return "You can take the stick out." if ejected else "Eject the stick before you take it out."


def exported(folder: str, ejected: bool) -> str:
    return f"Saved in the folder {folder}. {stick_is_done(ejected)}"


def clock_set(moment: datetime) -> str:
    return f"It is now {moment:%H:%M} on {moment.day} {moment:%B %Y}."
