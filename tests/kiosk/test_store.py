import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.rules.events import Abandon, Join, Player, Source, Stand, Throw, Undo, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store import database
from kiosk.store.journal import Journal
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


def test_best_totals_compare_like_with_like(path):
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
    journal = reopened(path)
    assert journal.best_total(ONE_ROUND, Source.ENTERED) == 7
    assert journal.best_total(ONE_ROUND, Source.SOFTWARE) == 9
    assert journal.best_total(Rules(), Source.SOFTWARE) is None


def test_undoing_the_last_move_withdraws_the_record(path):
    game = solo((5, 6), Source.CAMERA)
    with closing(Journal(path)) as journal:
        journal.begin(game)
        journal.flush()
        assert journal.best_total(ONE_ROUND, Source.CAMERA) == 11
        journal.save(game.after(Undo()))
        journal.flush()
        assert journal.best_total(ONE_ROUND, Source.CAMERA) is None


def test_format_1_still_opens(path):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as old:
        old.executescript((Path(__file__).parent / "journal-format-1.sql").read_text())
    journal = reopened(path)
    assert journal.best_total(ONE_ROUND, Source.CAMERA) == 12
    state = journal.unfinished.state
    assert [player.name for player in state.players] == ["Player 1", "House"]
    assert (state.totals, state.seat, state.turn.banked) == ((7, 0), 1, (6,))


def test_a_migration_keeps_the_games(path, monkeypatch):
    store(path, game_of("65432"))
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, "CREATE TABLE more (x);"))
    assert reopened(path).unfinished == game_of("65432")
    with closing(sqlite3.connect(path)) as upgraded:
        assert upgraded.execute("PRAGMA user_version").fetchone() == (database.FORMAT_VERSION + 1,)


@pytest.mark.parametrize("fault", ["newer release", "not a database"])
def test_a_file_that_cannot_be_used_is_left_untouched_while_play_goes_on(path, fault):
    store(path, game_of("65432"))
    if fault == "newer release":
        with closing(sqlite3.connect(path)) as newer:
            newer.execute("PRAGMA user_version = 99")
    else:
        path.write_bytes(b"beer" * 500)
    before = path.read_bytes()
    with closing(Journal(path)) as journal:
        journal.begin(solo((3, 4), Source.CAMERA))
        journal.flush()
        assert fault in journal.problem
        assert journal.best_total(ONE_ROUND, Source.CAMERA) == 7
    assert path.read_bytes() == before


def test_writes_that_failed_are_made_good_by_the_next(path):
    with closing(Journal(path)) as journal:
        journal._database.execute("PRAGMA query_only = ON")
        journal.begin(solo((3, 4), Source.CAMERA))
        journal.flush()
        assert "readonly" in journal.problem
        journal._database.execute("PRAGMA query_only = OFF")
        journal.begin(game_of("65432"))
        journal.flush()
        assert journal.problem is None
    journal = reopened(path)
    assert journal.best_total(ONE_ROUND, Source.CAMERA) == 7
    assert journal.unfinished == game_of("65432")
