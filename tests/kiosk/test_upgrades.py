"""A data folder from any release opens whole. Each was made by that release's own code."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.club.people import Listing
from kiosk.club.records import RecordKind, Tally
from kiosk.store import migrations
from kiosk.store.journal import Journal
from kiosk.store.problems import News
from kiosk.table import commands
from tests.driven_table import make_table
from tests.stored_games import ONE_ROUND, best, figures, from_dump, marks, reopened, run_sql

RELEASED = Path(__file__).with_name("format-3")


def test_format_1_still_opens(path):
    from_dump(path, 1)
    assert best(path, ONE_ROUND, RecordKind.CAMERA) == [12]
    state = reopened(path).resumed.game.state
    assert [player.name for player in state.players] == ["Player 1", "House"]
    assert (state.totals, state.seat, state.turn.banked) == ((7, 0), 1, (6,))


def test_format_2_still_opens(path):
    from_dump(path, 2)
    with closing(Journal(path)) as journal:
        assert marks(journal)[2] == [12]
        assert [regular.name for regular in figures(journal).regulars] == ["Zoë"]
        assert figures(journal).counts[Tally.ASKS] == 1
    state = journal.resumed.game.state
    assert (state.contest.lineup, state.turn.score) == ((1, 0), 9)
    assert state.sitting.tokens == (2, -1, -1)
    assert sum(balance.tokens for balance in journal.resumed.balances) == 0


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_upgrade_keeps_every_row(path, version):
    from_dump(path, version)
    queries = (
        "SELECT id, started_at FROM games",
        "SELECT game, number, at, kind FROM events",
        "SELECT game, name, total FROM results",
    )
    before = [sorted(run_sql(path, query)) for query in queries]
    reopened(path)
    assert [sorted(run_sql(path, query)) for query in queries] == before
    assert run_sql(path, "PRAGMA user_version") == [(migrations.FORMAT_VERSION,)]


def printed(shipcrew, verb, path):
    status, out, _ = shipcrew(verb, "--data", path.parent, "--json")
    assert status == 0
    return [line for line in map(json.loads, out) if line["event"] != "records"]


def as_released(verb):
    return list(map(json.loads, (RELEASED / f"{verb}-as-released.jsonl").read_text().splitlines()))


def has_all_of(new, old):
    """Later releases may add fields."""
    if isinstance(old, dict):
        return all(has_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(has_all_of, new, old))
    return new == old


@pytest.mark.parametrize("kiosk_has_started", [False, True])
def test_format_3_prints_what_its_release_did(shipcrew, path, kiosk_has_started):
    from_dump(path, 3)
    if kiosk_has_started:
        assert reopened(path).news is None
        assert not path.with_name("club.json").exists()
        shutil.rmtree(path.with_name("backups"))
    games = as_released("history")
    for seat in (seat for game in games[:4] for seat in game["seats"]):  # history has today's names
        seat["name"] = {"Dave": "David", "Annie": "Ann"}.get(seat["name"], seat["name"])
    assert has_all_of(printed(shipcrew, "history", path), games)
    for verb in ("players", "league"):
        assert has_all_of(printed(shipcrew, verb, path), as_released(verb))


def test_format_3_keeps_its_ban_its_reset_its_rulings_and_the_match_on_the_table(path):
    from_dump(path, 3)
    with closing(Journal(path)) as journal:
        assert marks(journal, ONE_ROUND, RecordKind.ENTERED)[2] == [11, 10, 10]
        table = make_table(journal)
    roster, league = table.view.roster, table.view.club.competitions[-1]
    assert [roster.called(name).listing for name in ("BUM", "Eve")] == [
        Listing.BANNED,
        Listing.UNLISTED,
    ]
    assert [ruling.verdict for ruling in league.rulings] == ["no-show", "overruled", "drop-out"]
    for command in (
        commands.CarryOn(),
        commands.EnterScore(2),
        commands.TakeRulingBack(league.id, 3),
    ):
        table.send(command, 1)
    league = table.view.club.competition(league.id)
    assert (len(league.played), league.dropped) == (4, set())


def test_a_damaged_club_file_gives_way_to_its_copy(shipcrew, path):
    from_dump(path, 3)
    path.with_name("club.json").replace(path.parent / "backups/club.json")
    path.with_name("club.json").write_text("{")
    assert reopened(path).news is None
    assert has_all_of(printed(shipcrew, "league", path), as_released("league"))


def test_a_club_file_with_no_sound_copy_is_kept_and_named(path):
    from_dump(path, 3)
    path.with_name("club.json").write_text("{")
    journal = reopened(path)
    assert journal.news is News.CLUB_DAMAGED
    assert path.with_name("damaged-club.json").read_text() == "{"
    assert journal.resumed_club.roster.called("BUM").is_banned


def test_a_backup_in_format_3_is_restored_with_its_club(shipcrew, path):
    from_dump(path, 3)
    shutil.copy(path, path.parent / "backups/journal-1.sqlite")
    path.write_bytes(b"beer" * 500)
    assert reopened(path).news is News.BACKUP_RESTORED
    assert has_all_of(printed(shipcrew, "league", path), as_released("league"))
