"""The landlord's first page, files to and from the table, and its health."""

from concurrent.futures import Future
from functools import partial
from importlib.metadata import version

from kiosk.club.records import Tally
from kiosk.phones.sheet import Done, Field, Filled, Key, Sheet, choice
from kiosk.phones.visit import Visit
from kiosk.table.commands import ResetRecords
from kiosk.text.language import tr
from kiosk.text.words import decimal, grouped
from kiosk.ui.screen import Run
from kiosk.ui.service.jobs import show_job
from kiosk.ui.service.pin import new_pin
from kiosk.userfiles import MOST_BYTES

_MOST_LOGO_BYTES, _MOST_BACKUP_BYTES = 20_000_000, 500_000_000


def _sign_out(visit: Visit) -> Done:
    visit.phone.is_landlord = False
    return Done(go="/")


def home_page(sheet: Sheet, visit: Visit) -> None:
    pages = {
        "competitions": tr("Competitions"),
        "regulars": tr("Regulars"),
        "games": tr("Games on offer"),
        "rules": tr("House rules"),
        "table": tr("The table's settings"),
        "look": tr("Logo and voice"),
        "files": tr("Exports, backup and reset"),
        "health": tr("Health"),
    }
    sheet.links((text, f"/landlord/{path}", "") for path, text in pages.items())
    label = tr("These pages close after half an hour unused.")
    sheet.keys("sign-out", [Key(tr("Close them now"), partial(_sign_out, visit))], label)


def _file_field(label: str, most_bytes: int, many: bool = False) -> Field:
    hint = tr("Up to {size} MB.", size=most_bytes // 1_000_000)
    return Field("file", label, "file", hint=hint, most=most_bytes, many=many)


def look_page(sheet: Sheet, visit: Visit) -> None:
    files = visit.kiosk.files

    def doing(work: partial[None]) -> Future[Done]:
        def run() -> Done:
            work()
            return Done(tr("That is done."))

        return visit.in_background(run)

    def keep_recording(filled: Filled) -> Future[Done] | None:
        return doing(partial(files.keep_recording, filled.file)) if filled.file else None

    sheet.heading(tr("Logo and voice"))
    logo = _file_field(tr("A logo, as a PNG or JPEG"), _MOST_LOGO_BYTES)
    sheet.form(
        "logo",
        [logo],
        tr("Use this logo"),
        lambda filled: doing(partial(files.keep_logo, filled.file)),
    )
    sheet.keys("no-logo", [Key(tr("Use no logo"), partial(doing, partial(files.keep_logo, None)))])
    sounds = _file_field(
        tr("Recordings, named like midnight.wav or name-old-salt.wav"), MOST_BYTES, True
    )
    sheet.form("recording", [sounds], tr("Use these recordings"), keep_recording)
    if names := files.recordings():
        which = choice("name", tr("Your recordings"), {name: name for name in names})
        sheet.form(
            "no-recording",
            [which],
            tr("Delete this one"),
            lambda filled: doing(partial(files.delete_recording, filled["name"])),
        )


def _check_backup(visit: Visit, filled: Filled) -> Future[Done]:
    def check() -> Done:
        visit.kiosk.checked_backup = ""
        visit.kiosk.checked_backup = (
            visit.kiosk.files.check_backup(filled.file) if filled.file else ""
        )
        return Done()

    return visit.in_background(check)


def files_page(sheet: Sheet, visit: Visit) -> None:
    context = visit.context

    def at_the_table(text: str, question: str, run: Run) -> Key:
        return Key(text, partial(visit.ask_at_the_table, question, run, is_grave=True))

    def restore(now: float) -> None:
        show_job(context, tr("Restore a backup"), context.controls.restore_backup())

    sheet.heading(tr("Downloads"))
    downloads = {
        "export": (tr("Export history"), ""),
        "backup": (tr("Back up everything"), tr("Without the PIN")),
        "support": (tr("Support file"), ""),
    }
    sheet.links((text, f"/files/{name}.zip", note) for name, (text, note) in downloads.items())
    sheet.heading(tr("With a press at the table"))
    backup = _file_field(tr("A backup to restore"), _MOST_BACKUP_BYTES)
    sheet.form("backup", [backup], tr("Check the backup"), partial(_check_backup, visit))
    if checked := visit.kiosk.checked_backup:
        key = at_the_table(tr("Restore"), tr("Restore the backup from the phone?"), restore)
        sheet.keys("restore", [key], checked, "stand")
    reset = partial(context.inbox.put, ResetRecords())
    keys = (
        at_the_table(tr("Reset records"), tr("Reset the records?"), reset),
        at_the_table(
            tr("Change the PIN"),
            tr("Choose a new PIN here?"),
            lambda now: context.screens.push(new_pin(context)),
        ),
    )
    sheet.keys("grave", keys)


def _run_checks(visit: Visit) -> Future[Done]:
    def run() -> Done:
        visit.kiosk.findings = visit.kiosk.files.other_findings()
        return Done()

    return visit.in_background(run)


def health_page(sheet: Sheet, visit: Visit) -> None:
    counts = visit.context.records.figures.counts
    games, asks, corrections = (
        counts.get(one, 0) for one in (Tally.GAMES, Tally.ASKS, Tally.CORRECTIONS)
    )
    rows = (
        (tr("Version"), version("ship-captain-crew")),
        (tr("Games"), grouped(games)),
        (tr("The camera's questions"), grouped(asks)),
        (tr("Questions a game"), decimal(asks / max(games, 1))),
        (tr("Corrections"), grouped(corrections)),
    )
    sheet.heading(tr("Health"))
    sheet.table(tr("Health"), rows)
    for finding in (*visit.kiosk.files.live_findings(), *visit.kiosk.findings):
        mark = "\N{CHECK MARK}" if finding.ok else tr("Fault:")
        sheet.text(
            f"{mark} {finding.check}: {finding.found}. {finding.fix or ''}", "quiet" * finding.ok
        )
    sheet.keys(
        "checks", [Key(tr("Check the card, reader, power and heat"), partial(_run_checks, visit))]
    )
