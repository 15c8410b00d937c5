"""A journal that is damaged, deleted or locked loses no finished game, and says what happened."""

import csv
import json
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from kiosk.app.league_export import export_history
from kiosk.club.club import Club
from kiosk.club.people import Listing
from kiosk.club.records import Period
from kiosk.rules.evening import Evening
from kiosk.rules.events import Player, Stand
from kiosk.store import backups, upkeep
from kiosk.store import journal as journal_module
from kiosk.store.journal import Journal
from kiosk.store.lock import lock_data_folder
from kiosk.store.problems import News, Problem
from tests.helpers import game_of, regular
from tests.stored_games import best, board, reopened, run_sql, save_new, solo, store

BLOCK = 4096


def finished_games(path):
    return run_sql(path, "SELECT count(*) FROM results")[0][0]


DAMAGE = {
    "overwritten": lambda good: b"beer" * 500,
    "cut short": lambda good: good[: len(good) // 2],
    "zeroed inside": lambda good: good[:8192] + bytes(len(good) - 8192),
    "emptied": lambda good: b"",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_journal_is_set_aside_and_every_finished_game_comes_back(path, damage):
    for cargo in ((1, 2), (3, 4), (5, 6)):
        store(path, solo(cargo), *[solo((1, 1))] * 9)
    backups.backups_of(path)[0].write_bytes(b"crisps" * 500)
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    with closing(Journal(path)) as journal:
        save_new(journal, game_of("65432"))
        journal.flush()
        assert (journal.news, journal.problem) == (News.BACKUP_RESTORED, None)
    assert path.with_name("damaged-1.sqlite").read_bytes() == damaged
    assert (best(path), finished_games(path)) == ([11, 7, 3], 30)
    assert reopened(path).resumed.game == game_of("65432")


def test_no_block_of_the_write_ahead_log_holds_a_finished_game(path, tmp_path):
    with closing(Journal(path)) as journal:
        for _ in range(9):
            save_new(journal, solo((1, 2)))
        evening = save_new(journal, game_of("65432"))
        journal.flush()
        journal.save(
            latest := replace(evening, game=evening.game.after(Stand())), journal.resumed_club
        )
        journal.flush()
        cut = shutil.copytree(path.parent, tmp_path / "as the power went")
    log = (cut / "journal.sqlite-wal").read_bytes()
    assert len(log) > 3 * BLOCK
    for start in range(0, len(log), BLOCK):
        copy = shutil.copytree(cut, tmp_path / str(start)) / "journal.sqlite"
        Path(f"{copy}-shm").unlink()
        Path(f"{copy}-wal").write_bytes(log[:start] + bytes(BLOCK) + log[start + BLOCK :])
        journal = reopened(copy)
        assert finished_games(copy) == 9
        assert journal.resumed == latest or journal.news is News.LATEST_MOVES_LOST


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
@pytest.mark.parametrize("what", ["journal.sqlite", "journal.sqlite-wal", "the folder"])
def test_a_journal_deleted_during_play_is_put_back(path, what):
    with closing(Journal(path)) as journal:
        save_new(journal, solo((1, 2)))
        evening = save_new(journal, game_of("65432"))
        journal.flush()
        shutil.rmtree(path.parent) if what == "the folder" else path.with_name(what).unlink()
        journal.check()
        journal.flush()
        assert (journal.news, journal.saved) == (News.PUT_BACK, evening)
        assert finished_games(path) == 1
    assert reopened(path).resumed == evening


def test_a_bug_in_the_writer_is_shown_and_logged(path, monkeypatch, caplog):
    with closing(Journal(path)) as journal:
        with monkeypatch.context() as patch:
            patch.setattr(journal_module, "write_evening", lambda *arguments: 1 / 0)
            evening = save_new(journal, solo((1, 2)))
            journal.flush()
        assert (journal.problem, journal.saved is evening) == (Problem.BUG, False)
        assert "ZeroDivisionError" in caplog.text
        journal.check()
        journal.flush()
        assert (journal.problem, journal.saved) == (None, evening)


def test_a_locked_journal_is_named_and_catches_up(path):
    with closing(Journal(path)) as journal, closing(sqlite3.connect(path)) as other:
        journal.flush()
        other.execute("BEGIN IMMEDIATE")
        save_new(journal, solo((1, 2)))
        journal.flush()
        assert journal.problem is Problem.LOCKED
        other.rollback()
    assert finished_games(path) == 1


def test_closing_does_not_wait_for_a_write_that_never_ends(path, monkeypatch):
    monkeypatch.setattr(journal_module, "_WRITER_CLOSING_SECONDS", 0.05)
    journal, freed = Journal(path), threading.Event()
    monkeypatch.setattr(journal_module, "write_evening", lambda *arguments: freed.wait())
    evening = save_new(journal, solo((1, 2)))
    journal.close()
    assert journal.saved is not evening
    freed.set()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET rules = '{\"rounds' WHERE id = 2",
        'UPDATE games SET rules = \'{"format": "darts"}\' WHERE id = 2',
        "UPDATE games SET rules = x'ff00fe' WHERE id = 2",
        "UPDATE games SET started_at = 'last orders' WHERE id = 2",
    ],
)
def test_one_damaged_row_spoils_one_game(shipcrew, path, tmp_path, damage):
    store(path, solo((1, 2)), solo((3, 4)), solo((5, 6)))
    run_sql(path, damage)
    expected = ["finished", "unreadable", "finished"]
    assert shipcrew("history", "--data", path.parent)[0] == 0
    lines = map(json.loads, shipcrew("history", "--data", path.parent, "--json")[1])
    assert [line["status"] for line in lines if line["event"] == "game"] == expected
    folder = export_history(path.parent, tmp_path, datetime.now(UTC))
    sheet = (folder / "games.csv").read_text("utf-8-sig")
    assert [row["Status"] for row in csv.DictReader(sheet.splitlines())] == expected


def test_a_backup_with_one_changed_letter_is_not_good(shipcrew, path):
    store(path, solo((1, 2)))
    reopened(path)
    (backup,) = backups.backups_of(path)
    assert backups.is_good(backup)
    backup.write_bytes(backup.read_bytes().replace(b"Player 1", b"Player 7"))
    assert not backups.is_good(backup)
    assert backup.name in "".join(shipcrew("doctor", "--data", path.parent)[1])


def test_a_restore_does_not_bring_back_a_banned_name(path):
    rude = regular("BUM")
    store(path, solo((6, 6), players=[rude]))
    with closing(Journal(path)) as journal:
        journal.flush()
        journal.save(
            Evening(), Club(journal.resumed_club.roster.with_listing(rude.id, Listing.BANNED))
        )
    path.write_bytes(b"beer" * 500)
    with closing(Journal(path)) as journal:
        assert board(journal)[Period.ALL_TIME] == ((Player(rude.id, "Anonymous"), 12),)
        assert journal.news is News.BACKUP_RESTORED


def test_backups_rotate_and_an_idle_table_makes_none(path):
    for _ in range(5):
        store(path, *[solo((1, 2))] * 10)
    reopened(path)
    kept = backups.backups_of(path)
    reopened(path)
    assert len(kept) == backups.KEPT
    assert backups.backups_of(path) == kept


def test_a_start_after_one_game_in_a_long_journal_neither_copies_nor_checks_it(path, monkeypatch):
    store(path, *[solo((1, 2))] * 12)
    reopened(path)
    kept = backups.backups_of(path)
    monkeypatch.setattr(upkeep, "MOST_GAMES_CHECKED_AT_START", 10)
    monkeypatch.setattr(upkeep, "repair_needed", lambda *given: kept.clear())
    store(path, solo((5, 6)))
    reopened(path)
    assert backups.backups_of(path) == kept != []


def test_no_flipped_bit_changes_the_history_without_a_notice(shipcrew, path, caplog):
    names = [regular(name) for name in ("Ann", "Bob", "Zoë")]
    store(path, *(solo((1 + n % 6, 2), players=[names[n % 3]]) for n in range(12)))
    whole, noticed = path.read_bytes(), 0
    expected = shipcrew("history", "--data", path.parent, "--json")[1]
    in_use = [place for place, byte in enumerate(whole) if byte]
    for place in (rng := random.Random(1)).sample(in_use, 200):
        flipped = bytes([whole[place] ^ 1 << rng.randrange(8)])
        path.write_bytes(whole[:place] + flipped + whole[place + 1 :])
        caplog.clear()
        status, out, err = shipcrew("history", "--data", path.parent, "--json")
        assert status in (0, 2)
        assert out == expected or err or "damaged" in caplog.text, place
        noticed += out != expected
    assert noticed > 20


def test_a_game_with_a_changed_score_is_mended_at_the_next_start(path):
    store(path, solo((1, 2)), solo((3, 4)), game_of("65432"))
    run_sql(path, "UPDATE results SET total = 99 WHERE game = 2")
    assert reopened(path).news is News.BACKUP_RESTORED
    assert best(path) == [7, 3]


def test_a_second_kiosk_on_one_folder_exits_with_one_line(tmp_path):
    lock_data_folder(tmp_path)
    command = [sys.executable, "-m", "kiosk", "--windowed", "--data", tmp_path]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    (line,) = second.stderr.splitlines()
    assert (second.returncode, "another kiosk is using this data folder" in line) == (2, True)
    assert [entry.name for entry in tmp_path.iterdir()] == ["kiosk.lock"]
