"""How the landlord's jobs turned out."""

from datetime import datetime

from kiosk.text.language import tr_plural
from kiosk.text.words import counted

RESET = "The boards are empty. Past games stay in the history."
NAME_REMOVED = "It is gone."
NO_HISTORY = "the demo keeps no history"
RESTARTING = "The table is starting again."
NOT_A_PI = "Only a Raspberry Pi is shut down from here. Esc closes the window."
SHUTTING_DOWN = "Switch off at the wall once the screen is dark."


def failed(cause: str) -> str:
    return f"That did not work: {cause}." if cause else "That did not work."


def stick_is_done(ejected: bool) -> str:
    return "You can take the stick out." if ejected else "Eject the stick before you take it out."


def exported(folder: str) -> str:
    return f"Saved in the folder {folder}."


def saved_as(name: str) -> str:
    return f"Saved as {name}."


def checked(name: str, made: datetime, games: int) -> str:
    return (
        f"{name} is sound, and holds {counted(games, 'game')} up to {made.day} {made:%B %Y}. "
        "Restoring it also brings back its settings and its PIN."
    )


def clock_set(moment: datetime) -> str:
    return f"It is now {moment:%H:%M} on {moment.day} {moment:%B %Y}."


def imported(new: int, listed: int) -> str:
    return tr_plural(
        "The list has {n} name. New to the table: {new}.",
        "The list has {n} names. New to the table: {new}.",
        listed,
        new=new,
    )
