"""The regulars: their pages, their names, lists of them, and what is exported."""

import csv
import json
from contextlib import closing
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from kiosk.club.competition import Club, Kind
from kiosk.rules.events import Player, line_up
from kiosk.rules.options import Rules
from kiosk.rules.records import RecordKind
from kiosk.store.club import read_club, write_club
from kiosk.store.journal import Journal
from tests.driven_table import make_table
from tests.inline_adviser import InlineAdviser
from tests.kiosk.test_competitions import drawn
from tests.rig import Rig
from tests.stored_games import from_dump

ANN, ANNIE, BOB = map(Player.regular, ("Ann", "Annie", "Bob"))


@pytest.fixture
def rig(tmp_path):
    journal = Journal(tmp_path / "journal.sqlite")
    rig = Rig(make_table(journal, adviser=InlineAdviser(), rounds=1, dice="each-throw"))
    with closing(rig.app):
        yield rig


def play(rig, players, *cargoes):
    rig.table.start(players, rig.clock.now, Rules(rounds=1))
    for cargo in cargoes:
        rig.enter(f"654{cargo}", "stand")
    rig.wait(3)


def listed(shipcrew, data):
    status, out, _ = shipcrew("players", "--data", data, "--json")
    assert status == 0
    return {line["name"]: line for line in map(json.loads, out)}


def test_a_rename_and_a_merge_keep_the_id_and_every_game(rig, shipcrew, tmp_path):
    play(rig, (ANN, BOB), 65, 11)
    play(rig, (ANNIE, BOB), 21, 33)
    rig.table.clear(rig.clock.now)
    before = listed(shipcrew, tmp_path)["Ann"]
    rig.open_service()
    rig.choose("Regulars", "Annie", "Merge", "Ann")
    rig.agree()
    rig.press("roll")
    rig.choose("Regulars", "Ann", "Rename")
    rig.spell("A")
    rig.skip(61)
    after = listed(shipcrew, tmp_path)
    assert sorted(after) == ["Anna", "Bob"]
    assert after["Anna"] == before | {"name": "Anna", "games": 2, "wins": 1}
    assert rig.storage.records.board(Rules(rounds=1), RecordKind.ENTERED)["all"][0] == ("Anna", 11)
    rig.press("fix")
    rig.choose("Regulars", "Anna")
    assert "W | L" in rig.text
    assert "Bob | 1\N{EN DASH}1" in rig.text
    assert "Games reviewed | 2" in rig.text


def test_someone_taken_off_the_list_comes_back_with_their_games(rig, shipcrew, tmp_path):
    play(rig, (ANN, BOB), 65, 11)
    rig.open_service()
    rig.choose("Regulars", "Ann", "Take off the list")
    assert list(listed(shipcrew, tmp_path)) == ["Bob"]
    rig.app.club.change_roster(rig.app.club.roster.with_names(["ANN"], ()))
    rig.wait(0.1)
    assert listed(shipcrew, tmp_path)["Ann"]["wins"] == 1


def test_a_guest_who_sets_a_record_is_invited_to_claim_it(rig):
    play(rig, line_up(2), 11, 65)
    assert "Claim the record" in rig.text
    rig.press("stand")
    rig.choose("New name")
    rig.spell("J", "O")
    assert "Claim the record" not in rig.text
    rig.table.clear(rig.clock.now)
    rig.wait(1)
    assert "All time | Jo | 11" in rig.text


def test_a_released_journal_and_the_regulars_setting_carry_over(shipcrew, tmp_path):
    from_dump(tmp_path / "journal.sqlite", 2)
    (tmp_path / "settings.toml").write_text('regulars = "Newcomer"')
    players = listed(shipcrew, tmp_path)
    assert players.pop("Newcomer")["games"] == 0
    assert players
    assert all(line["games"] for line in players.values())


@pytest.mark.parametrize(
    "saved",
    [
        "Zoë\nOld Salt\n".encode(),
        "\ufeffName;Team\r\nZoë;A\r\n;\r\nOld Salt;B\r\n".encode(),
        'Players\n\nTeam,NAME\nA,Zoë\nB,"Old  Salt "\nC,ZOË\n'.encode("cp1252"),
        "sep=;\nname;paid\nZoe\u0308;1,50\nOld\u00a0Salt;2,00".encode(),
        "Phone\tName\n1\tZoë\n2\tOld Salt\n".encode("utf-16"),
    ],
)
def test_a_list_gives_the_same_players_however_it_was_saved(shipcrew, tmp_path, saved):
    (tmp_path / "names.csv").write_bytes(saved)
    assert shipcrew("players", "--data", tmp_path, "--import", tmp_path / "names.csv")[0] == 0
    assert sorted(listed(shipcrew, tmp_path)) == ["Old Salt", "Zoë"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(f"N{number}" for number in range(501)), "more than 500 names"),
        ("Ann,Smith\nBob,Jones\n", "line 1: there are several columns"),
        ('name\nAnn\n"Bob\nCal\n', "quotation mark"),
        (f"Ann\n{'x' * 31}\n", "line 2: a name is 30"),
        ("name\nAnn\n-----\n", "line 3: a name is"),
        ("name\n", "no names"),
    ],
    ids=lambda given: given[:12],
)
def test_a_failed_import_names_the_cause_and_changes_nothing(shipcrew, tmp_path, text, cause):
    (tmp_path / "names.csv").write_text(text)
    status, out, err = shipcrew("players", "--data", tmp_path, "--import", tmp_path / "names.csv")
    assert (status, out, len(err)) == (2, [], 1)
    assert cause in err[0]
    assert not listed(shipcrew, tmp_path)


def test_names_stay_text_in_the_spreadsheet_and_the_page(shipcrew, tmp_path):
    names = ["=1+1", "<b>Bo</b> & co", "007"]
    entrants = tuple(map(Player.regular, names))
    both = (replace(drawn(kind, 3, n), entrants=entrants) for n, kind in enumerate(Kind))
    write_club(tmp_path, Club(competitions=tuple(both)))
    rows = list(csv.DictReader(shipcrew("league", "--data", tmp_path, "--csv")[1]))
    assert {row["name"] for row in rows} == {"", *(f"'{name}" for name in names)}
    page, texts, tags = HTMLParser(), [], set()
    page.handle_data, page.handle_starttag = texts.append, lambda tag, _: tags.add(tag)
    page.feed("\n".join(shipcrew("league", "--data", tmp_path, "--html")[1]))
    assert set(names) <= set(texts)
    assert tags.isdisjoint({"b", "script", "link", "img"})
    assert "Up next" in shipcrew("league", "--data", tmp_path)[1][0]


def test_a_damaged_club_file_gives_way_to_its_copy_and_two_are_left_alone(shipcrew, tmp_path):
    write_club(tmp_path, club := Club(competitions=(drawn(Kind.LEAGUE, 3),)))
    (tmp_path / "club.json").write_text("{")
    assert read_club(tmp_path) == club
    (tmp_path / "backups" / "club.json").write_text("[]")
    rig = Rig(make_table(Journal(tmp_path / "journal.sqlite")))
    with closing(rig.app):
        rig.app.club.change_competition(drawn(Kind.KNOCK_OUT, 3))
        rig.wait(1)
        assert "not being saved: club.json: damaged" in rig.text
    assert (tmp_path / "club.json").read_text() == "{"
    assert shipcrew("league", "--data", tmp_path)[0] == 2
