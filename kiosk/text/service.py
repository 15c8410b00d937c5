"""How the landlord's jobs turned out."""

from datetime import datetime

from kiosk.text.language import for_tr, tr, tr_plural
from kiosk.text.words import dated, sentences

NO_HISTORY = for_tr("the demo keeps no history")
RESTARTING = for_tr("The table is starting again.")
NOT_A_PI = for_tr("Only a Raspberry Pi is shut down from here. Esc closes the window.")
SHUTTING_DOWN = for_tr("Switch off at the wall once the screen is dark.")


def failed(cause: str) -> str:
    return tr("That did not work: {cause}.", cause=cause) if cause else tr("That did not work.")


def stick_is_done(ejected: bool) -> str:
    return (
        tr("You can take the stick out.")
        if ejected
        else tr("Eject the stick before you take it out.")
    )


def exported(folder: str) -> str:
    return tr("Saved in the folder {folder}.", folder=folder)


def saved_as(name: str) -> str:
    return tr("Saved as {name}.", name=name)


def sound_backup(name: str, made: datetime, games: int) -> str:
    return tr_plural(
        "{name} is sound, and holds {n} game up to {date}.",
        "{name} is sound, and holds {n} games up to {date}.",
        games,
        name=name,
        date=dated(made.date()),
    )


def checked(name: str, made: datetime, games: int) -> str:
    also = tr("Restoring it also brings back its settings and its PIN.")
    return sentences(sound_backup(name, made, games), also)


def clock_set(moment: datetime) -> str:
    return tr(
        "It is now {time} on {date}.", time=moment.strftime("%H:%M"), date=dated(moment.date())
    )


def copied(files: int) -> str:
    if not files:
        return tr("The stick has no logo.png, and no folder called voice.")
    return tr_plural("{n} file was copied.", "{n} files were copied.", files)


def too_large(name: str, most_bytes: int) -> str:
    return tr("{name} is larger than {size} MB", name=name, size=most_bytes // 1_000_000)


def added(names: int) -> str:
    return tr_plural("{n} name was added.", "{n} names were added.", names)
