import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from kiosk.rules.events import Abandon, Join, Player, Rename, Source, Stand, Throw, Undo, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store import backups, database, records
from kiosk.store.journal import Journal
from kiosk.store.misreads import MOST_PICTURES, keep_picture
from tests.helpers import game_of

ONE_ROUND = Rules(rounds=1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "journal.sqlite"


def store(path, *games):
    with closing(Journal(path)) as journal:
        for game in games:
            journal.begin(game)


def reopened(path):
    with closing(Journal(path)) as journal:
        return journal


def marks(journal, rules=ONE_ROUND, dice="real"):
    """The records for tonight, this month and all time."""
    journal.board(rules, dice)
    journal.flush()
    return [[record.mark for record in period] for period in journal.board(rules, dice)]


def best(path, *terms):
    with closing(Journal(path)) as journal:
        return marks(journal, *terms)[2]


def solo(cargo, source, players=None):
    game = Game.begin(ONE_ROUND, players or line_up(1))
    return game.after(Throw((6, 5, 4, *cargo), source)).after(Stand())


def test_an_unfinished_game_comes_back_whole_and_carries_on(path):
    name = 'Zoë\'); DROP TABLE games; -- "=1+1"'
    game = Game(Rules(rounds=3)).after(Join(Player("regular", name)))
    game = game.after(Throw((6, 5, 4, 1, 2), Source.CAMERA)).after(Stand()).after(Undo())
    store(path, game)
    with closing(Journal(path)) as journal:
        assert journal.unfinished == game
        journal.save(game.after(Stand()))
    assert reopened(path).unfinished == game.after(Stand())


@pytest.mark.parametrize("game", [solo((1, 2), Source.CAMERA), game_of("65432").after(Abandon())])
def test_a_game_that_is_over_is_not_resumed(path, game):
    store(path, game)
    assert reopened(path).unfinished is None


def test_records_compare_like_with_like(path):
    mixed = Game.begin(ONE_ROUND, line_up(1)).after(Throw((6, 5, 4, 1, 1), Source.SOFTWARE))
    store(
        path,
        solo((3, 4), Source.CAMERA),
        solo((1, 2), Source.ENTERED),
        solo((4, 5), Source.SOFTWARE),
        solo((6, 6), Source.DEMO),
        solo((6, 6), Source.SOFTWARE, line_up(0, 1)),
        mixed.after(Throw((6, 6), Source.CAMERA)).after(Stand()),
    )
    assert best(path, ONE_ROUND, "real") == [7, 3]
    assert best(path, ONE_ROUND, "software") == [9]
    assert best(path, Rules(), "software") == []


def test_tonight_ends_at_five_or_begins_at_switch_on(path):
    times = [(11, 20, 21), (12, 3, 4), (12, 3, 22), (12, 4, 1)]
    now = None
    with closing(Journal(path, lambda: datetime(2026, *(now or times[0]), tzinfo=UTC))) as journal:
        for moment, cargo in zip(times, (6, 5, 2, 1), strict=True):
            now = moment
            journal.begin(solo((1, cargo), Source.CAMERA))
            journal.flush()
        assert marks(journal) == [[3, 2], [6, 3, 2], [7, 6, 3]]
        now = (12, 4, 5)
        journal.refresh()
        assert marks(journal)[0] == []
    with closing(Journal(path)) as journal:
        journal.clock_is_trusted = False
        journal.begin(solo((2, 2), Source.CAMERA))
        assert marks(journal)[0] == [4]


def test_undoing_the_last_move_withdraws_the_record(path):
    game = solo((5, 6), Source.CAMERA)
    with closing(Journal(path)) as journal:
        journal.begin(game)
        assert marks(journal)[2] == [11]
        journal.save(game.after(Undo()))
        assert marks(journal)[2] == []


def test_a_name_gathers_statistics_until_it_is_hidden_or_they_are_reset(path):
    zoe = Player.regular("Zoë")
    with closing(Journal(path)) as journal:
        journal.begin(solo((6, 6), Source.CAMERA, [zoe]))
        journal.begin(solo((1, 2), Source.CAMERA).after(Rename(0, zoe)))
        journal.flush()
        assert journal.figures.regulars == ((zoe.id, "Zoë", 2, 2, 2, 15, 2, 1),)
        assert journal.figures.faces == (1, 1, 0, 2, 2, 4)
        journal.change(lambda file: records.hide_name(file, zoe.id))
        marks(journal)
        assert journal.board(ONE_ROUND, "real")[2][0] == ("Anonymous", 12)
        journal.change(records.reset_records)
        assert marks(journal) == [[], [], []]
        assert journal.figures.counts["games"] == 2


def from_dump(path, version):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as old:
        old.executescript((Path(__file__).parent / f"journal-format-{version}.sql").read_text())


def test_format_1_still_opens(path):
    from_dump(path, 1)
    assert best(path) == [12]
    state = reopened(path).unfinished.state
    assert [player.name for player in state.players] == ["Player 1", "House"]
    assert (state.totals, state.seat, state.turn.banked) == ((7, 0), 1, (6,))


def test_format_2_still_opens(path):
    from_dump(path, 2)
    journal = reopened(path)
    assert best(path) == [12]
    assert [regular.name for regular in journal.figures.regulars] == ["Zoë"]
    assert journal.figures.counts["asks"] == 1
    state = journal.unfinished.state
    assert (state.contest.lineup, state.sitting.tokens, state.turn.score) == (
        (1, 0),
        (2, -1, -1),
        9,
    )


def test_a_migration_keeps_the_games(path, monkeypatch):
    store(path, game_of("65432"))
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, "CREATE TABLE more (x);"))
    assert reopened(path).unfinished == game_of("65432")
    with closing(sqlite3.connect(path)) as upgraded:
        assert upgraded.execute("PRAGMA user_version").fetchone() == (database.FORMAT_VERSION + 1,)


def test_a_newer_format_is_left_untouched_while_play_goes_on(path):
    store(path, game_of("65432"))
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with closing(Journal(path)) as journal:
        journal.begin(solo((3, 4), Source.CAMERA))
        journal.flush()
        assert "newer release" in journal.problem
        assert journal.saved is None
    assert path.read_bytes() == before


def back_up(path):
    with closing(Journal(path)) as journal:
        journal.flush()


DAMAGE = {
    "overwritten": lambda good: b"beer" * 500,
    "cut short": lambda good: good[: len(good) // 2],
    "zeroed inside": lambda good: good[:8192] + bytes(len(good) - 8192),
    "emptied": lambda good: b"",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_journal_is_set_aside_and_the_newest_good_backup_restored(path, damage):
    for cargo in ((1, 2), (3, 4), (5, 6)):
        store(path, solo(cargo, Source.CAMERA))
        back_up(path)
    backups.backups_of(path)[0].write_bytes(b"crisps" * 500)
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    with closing(Journal(path)) as journal:
        journal.begin(game_of("65432"))
        journal.flush()
        assert "the last backup is in use" in journal.restored
        assert journal.problem is None
    assert path.with_name("damaged-1.sqlite").read_bytes() == damaged
    assert best(path) == [7, 3]
    assert reopened(path).unfinished == game_of("65432")


def test_backups_rotate_and_an_idle_table_makes_none(path):
    for _ in range(5):
        store(path, solo((1, 2), Source.CAMERA))
        back_up(path)
    kept = backups.backups_of(path)
    back_up(path)
    assert len(kept) == backups.KEPT
    assert backups.backups_of(path) == kept


def test_pictures_of_misreads_are_capped(tmp_path):
    for _ in range(MOST_PICTURES + 3):
        keep_picture(tmp_path, b"tray", (6, 1), (6, 2))
    names = sorted(picture.name for picture in tmp_path.iterdir())
    assert (len(names), names[0]) == (MOST_PICTURES, "000004-read-16-was-26.jpg")
