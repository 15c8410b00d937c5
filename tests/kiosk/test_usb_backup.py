"""Backing up to a stick, restoring on another card, and the support file."""

import shutil
import zipfile
from itertools import count
from pathlib import Path

import pytest

from hardware import machine
from kiosk.app.start import build_kiosk
from kiosk.settings.file import load_settings
from kiosk.settings.store import SettingsStore
from kiosk.store import archive, misreads
from kiosk.store.journal import Journal
from kiosk.text.errors import explain
from kiosk.ui.service import name_import
from kiosk.userfiles import BadInputError
from tests.driven_table import make_table
from tests.helpers import regular
from tests.stored_games import best, from_dump, run_sql, solo, store


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (stick := tmp_path / "media/usb").mkdir(parents=True)
    monkeypatch.setattr(machine.os.path, "ismount", lambda place: place == stick)
    monkeypatch.setattr(machine.os, "sync", lambda: None, raising=False)
    return stick


def card(folder, pin, cargo):
    store(folder / "journal.sqlite", solo(cargo, players=[regular("Zoë")]))
    (folder / "settings.toml").write_text(f"pin = '{pin}' # it is {pin}\npub_name = 'The Ship'")
    misreads.keep_picture(folder, b"tray", cargo, (1, 1))
    (folder / "kiosk.log").write_text("no camera")
    return folder


@pytest.fixture
def cards(tmp_path, stick):
    old, new = card(tmp_path / "old", "0472", (6, 6)), card(tmp_path / "new", "1357", (1, 2))
    archive.back_up(old, stick)
    return old, new


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.fixture
def at_the_menu(make_rig, tmp_path, stick):
    def open_menu(folder):
        settings = SettingsStore(folder / "settings.toml")
        table = make_table(Journal(folder / "journal.sqlite"), settings=settings.load())
        rig = make_rig(table, store=settings, root=tmp_path)
        rig.open_service()
        rig.choose("USB stick")
        return rig

    return open_menu


def test_a_backup_moves_a_table_to_a_new_card_and_keeps_what_was_there(at_the_menu, cards):
    old, new = cards
    rig = at_the_menu(old)
    rig.choose("Back up everything")
    assert "shipcrew-backup-2.zip" in rig.text
    rig.app.close()
    rig = at_the_menu(new)
    rig.choose("Restore a backup")
    assert "shipcrew-backup-2.zip is sound, and holds 1 game" in rig.text
    rig.agree()
    assert rig.app.must_restart
    rig.app.close()
    archive.finish_restore(new)
    for folder, pin, total in ((new, "0472", 12), (new / "before-restore-1", "1357", 3)):
        assert load_settings(folder / "settings.toml").pin == pin
        assert best(folder / "journal.sqlite") == [total]
    assert not misreads.kept_pictures(new)


def test_a_restore_that_was_only_checked_changes_nothing(cards, stick):
    before = contents(cards[1])
    archive.prepare_restore(cards[1], archive.latest_backup(stick))
    archive.finish_restore(cards[1])
    assert contents(cards[1]) == before


def test_a_power_cut_at_any_step_of_a_restore_loses_nothing(cards, stick, tmp_path, monkeypatch):
    archive.prepare_restore(cards[1], archive.latest_backup(stick))
    archive.commit_restore(cards[1])
    rename, cuts = Path.rename, []

    def copy_first(entry, target):
        cuts.append(shutil.copytree(cards[1], tmp_path / f"cut-{len(cuts)}"))
        return rename(entry, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", copy_first)
        archive.finish_restore(cards[1])
    assert len(cuts) > 6
    for cut in cuts:
        archive.finish_restore(cut)
        assert contents(cut) == contents(cards[1])


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as made:
        for name, data in files.items():
            made.writestr(name, data)


def newer(path, journal):
    run_sql(journal, "PRAGMA user_version = 99")
    zipped(path, {"journal.sqlite": journal.read_bytes()})


def flipped(path, journal):
    whole = bytearray(path.read_bytes())
    whole[200] ^= 1
    path.write_bytes(whole)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path, journal: path.unlink(), "holds no backup"),
        (lambda path, journal: path.write_bytes(path.read_bytes()[:900]), "1.zip: damaged"),
        (flipped, "1.zip: damaged"),
        (lambda path, journal: zipped(path, {"menu.txt": "pies"}), "journal.sqlite"),
        (lambda path, journal: zipped(path, {"journal.sqlite": "beer" * 999}), "damaged"),
        (lambda path, journal: zipped(path, dict.fromkeys(map(str, range(5001)), "")), "limit"),
        (newer, "newer release"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(cards, stick, spoil, cause):
    old, new = cards
    spoil(stick / "shipcrew-backup-1.zip", old / "journal.sqlite")
    before = contents(new)
    with pytest.raises(BadInputError) as refusal:
        archive.prepare_restore(new, archive.latest_backup(stick))
    assert cause in explain(refusal.value)
    assert contents(new) == before


def test_a_backup_of_an_older_format_is_restored(path, stick, tmp_path):
    from_dump(path, 2)
    zipped(stick / "shipcrew-backup-1.zip", {"journal.sqlite": path.read_bytes(), "../out": ""})
    (new := tmp_path / "new").mkdir()
    archive.prepare_restore(new, archive.latest_backup(stick))
    archive.commit_restore(new)
    archive.finish_restore(new)
    assert (best(new / "journal.sqlite"), list(tmp_path.rglob("out"))) == ([12], [])


def test_the_support_file_has_the_log_the_report_and_misreads_but_no_pin(at_the_menu, cards, stick):
    at_the_menu(cards[0]).choose("Support file")
    with zipfile.ZipFile(stick / "shipcrew-support-1.zip") as support:
        files = {name: support.read(name).decode() for name in support.namelist()}
    assert (files["kiosk.log"], files["tray-pictures/000001-read-66-was-11.jpg"]) == (
        "no camera",
        "tray",
    )
    assert all(part in files["doctor.txt"] for part in ("1 game", "reader", "camera", "800x480"))
    assert "The Ship" in files["settings.txt"]
    assert not any("0472" in text for text in files.values())


def test_names_come_from_a_stick_and_the_league_goes_to_one(at_the_menu, stick, tmp_path):
    rig = at_the_menu(card(tmp_path / "card", "0472", (6, 6)))
    rig.choose("Import names")
    assert "names.csv: there is no such file on the stick" in rig.text
    (stick / "Names.CSV").write_text("name\nzoë\nBob\nBarman\n", "utf-8")
    rig.press("roll")
    rig.choose("Import names")
    assert "zoë | On the list already | Bob | New | Barman | New" in rig.text
    assert len(rig.view.roster.listed) == 1
    rig.choose("Barman", "Add these")
    assert "1 name was added." in rig.text
    assert [person.name for person in rig.view.roster.listed] == ["Zoë", "Bob"]
    rig.press("roll")
    rig.choose("Export history")
    exported = {file.name for file in stick.glob("shipcrew-1/**/*")}
    assert exported == {"games.csv", "matches.csv", "tables.csv", "league.html"}


def test_a_name_that_no_font_can_draw_is_not_imported(at_the_menu, stick, tmp_path, monkeypatch):
    monkeypatch.setattr(name_import, "can_draw", str.isascii)
    (stick / "names.txt").write_text("Bob\n李雷\n", "utf-8")
    rig = at_the_menu(card(tmp_path / "card", "0472", (6, 6)))
    rig.choose("Import names")
    assert "No font has its letters" in rig.text
    rig.choose("Add these")
    assert [person.name for person in rig.view.roster.listed] == ["Zoë", "Bob"]


def test_a_cut_during_a_backup_leaves_no_copy_after_the_next_start(
    cards, stick, tmp_path, monkeypatch
):
    cut, write = tmp_path / "cut", zipfile.ZipFile.write

    def cut_then_write(*given):
        if not cut.exists():
            shutil.copytree(cards[0], cut)
        write(*given)

    monkeypatch.setattr(zipfile.ZipFile, "write", cut_then_write)
    archive.back_up(cards[0], stick)
    assert list(cut.glob(".*/journal.sqlite"))
    build_kiosk(cut, None, {"dice": "software"}, (), windowed=True).close()
    assert not list(cut.glob(".*"))


@pytest.mark.parametrize("stray", ["old", "old/stray", "new/journal.sqlite"])
def test_a_stray_restore_folder_neither_stops_the_start_nor_replaces_anything(cards, stray):
    before = journal_on(cards[1])
    (file := cards[1] / "restore" / stray).parent.mkdir(parents=True)
    file.write_text("stray")
    archive.finish_restore(cards[1])
    assert (journal_on(cards[1]), (cards[1] / "restore").exists()) == (before, False)


@pytest.mark.parametrize("refusals", [[0], [1], range(100)], ids=["first", "second", "read-only"])
def test_a_restore_that_the_card_refuses_leaves_what_was_there(cards, stick, monkeypatch, refusals):
    before = journal_on(cards[1])
    archive.prepare_restore(cards[1], archive.latest_backup(stick))
    archive.commit_restore(cards[1])
    rename, calls = Path.rename, count()

    def refusing(entry, target):
        if next(calls) in refusals:
            raise OSError("refused")
        return rename(entry, target)

    monkeypatch.setattr(Path, "rename", refusing)
    archive.finish_restore(cards[1])
    assert journal_on(cards[1]) == before


def journal_on(card):
    return (card / "journal.sqlite").read_bytes()
