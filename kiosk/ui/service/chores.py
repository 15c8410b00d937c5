"""Service jobs that touch the disk or the machine. They run off the screen's thread."""

import sqlite3
from collections.abc import Callable
from datetime import datetime
from functools import partial

from hardware.machine import MachineError
from kiosk.store import records
from kiosk.store.database import NewerFormatError
from kiosk.store.export import export_history
from kiosk.store.journal import Job
from kiosk.ui.console import Console
from kiosk.ui.widgets.dials import DIGITS, Dials
from kiosk.ui.widgets.menu import Item
from kiosk.ui.widgets.question import confirm, tell


def _errand(console: Console, title: str, work: Callable[[], str]) -> None:
    notice = tell(console.screens, title, "Working\N{HORIZONTAL ELLIPSIS}")

    def run() -> None:
        try:
            notice.words = work()
        except (MachineError, OSError, sqlite3.Error, NewerFormatError) as error:
            notice.words = f"That did not work: {getattr(error, 'strerror', None) or error}."

    console.table.journal.in_background(run)


def _change_journal(console: Console, title: str, job: Job, done: str) -> None:
    journal = console.table.journal
    worked = journal.change(job)
    _errand(
        console,
        title,
        lambda: done if worked.result() else f"That did not work. {journal.problem}.",
    )


def reset_records(console: Console, now: float) -> None:
    done = "The boards are empty. Past games stay in the history."
    _change_journal(console, "Reset records", records.reset_records, done)


def open_clock(console: Console, now: float) -> None:
    machine, screens = console.machine, console.screens

    def set_to(values: tuple[int, ...], now: float) -> None:
        day, month, year, hour, tens, minutes = values
        try:
            moment = datetime(year, month, day, hour, tens * 10 + minutes)
        except ValueError:
            tell(screens, "Not changed", f"That month has no day {day}.")
            return

        def work() -> str:
            machine.set_clock(moment)
            return f"It is now {moment:%H:%M} on {day} {moment:%B %Y}."

        _errand(console, "Date and time", work)

    then = machine.now()
    year = max(then.year, 2026)
    dials = [
        (range(1, 32), then.day),
        (range(1, 13), then.month),
        (range(max(year - 5, 2026), year + 11), year),
        (range(24), then.hour),
        (range(6), then.minute // 10),
        (DIGITS, then.minute % 10),
    ]
    captions = "Day", "Month", "Year", "Hour", "Tens", "Minutes"
    screens.push(
        Dials(
            screens,
            "Date and time",
            "Records for tonight and this month go by this clock.",
            dials,
            set_to,
            captions,
        )
    )


def export(console: Console, now: float) -> None:
    def work() -> str:
        if not (path := console.table.journal.path):
            return "The demo keeps no history."
        folder = export_history(path, console.machine.usb_stick())
        return f"Saved in the folder {folder.name}. You can take the stick out."

    _errand(console, "Export history", work)


def shut_down(console: Console, now: float) -> None:
    def work() -> str:
        if not console.machine.is_pi:
            return "Only a Raspberry Pi is shut down from here. Esc closes the window."
        console.machine.shut_down()
        return "Switch off at the wall once the screen is dark."

    _errand(console, "Shut down", work)


def name_items(console: Console) -> list[Item]:
    table = console.table
    names = (
        {player.id: player.name for player in table.state.players if player.is_regular}
        if table.game
        else {}
    )
    names |= {regular.id: regular.name for regular in table.journal.figures.regulars}

    def remove(player_id: str, now: float) -> None:
        table.unname(player_id)
        _change_journal(
            console, "Remove a name", lambda file: records.hide_name(file, player_id), "It is gone."
        )

    words = f"Its records will show as {records.HIDDEN}, and nobody can take it again."
    return [
        Item(
            name,
            words,
            confirm(console.screens, f"Remove {name}", words, partial(remove, player_id)),
        )
        for player_id, name in names.items()
    ]
