"""The regulars: their pages, their names, lists of them, and what is exported."""

import csv
import json
from contextlib import closing
from html.parser import HTMLParser

import pytest

from kiosk.club.competition import Kind
from kiosk.club.people import Listing
from kiosk.rules.events import Player, line_up
from kiosk.rules.options import Rules
from kiosk.store.journal import Journal
from kiosk.table import commands
from tests.driven_table import make_table
from tests.helpers import regular
from tests.inline_adviser import InlineAdviser
from tests.rig import Rig
from tests.stored_games import from_dump

ANN, ANNIE, BOB = map(regular, ("Ann", "Annie", "Bob"))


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
    assert rig.storage.records.boards[0].best["all"][0] == (
        Player(ANN.id, "Anna"),
        11,
    )
    games = map(json.loads, shipcrew("history", "--data", tmp_path, "--json")[1][:2])
    assert {(game["seats"][0]["name"], game["seats"][0]["player"]) for game in games} == {
        ("Anna", ANN.id)
    }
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
    rig.table.send(commands.AddNames(("ANN",)), rig.clock.now)
    rig.wait(0.1)
    assert listed(shipcrew, tmp_path)["Ann"]["wins"] == 1


def test_banning_whoever_took_an_old_name_leaves_its_first_holder_alone(rig, shipcrew, tmp_path):
    play(rig, (dave := regular("Dave"), BOB), 65, 11)
    rig.table.send(commands.RenamePerson(dave.id, "David"), rig.clock.now)
    play(rig, (newcomer := rig.view.roster.player_called("Dave"), BOB), 21, 11)
    rig.table.clear(rig.clock.now)
    rig.open_service()
    rig.choose("Regulars", "Dave", "Ban this name")
    assert {name: line["games"] for name, line in listed(shipcrew, tmp_path).items()} == {
        "Bob": 2,
        "David": 1,
    }
    rig.skip(61)
    assert "All time | David | 11" in rig.text
    rig.open_service()
    rig.choose("Regulars", "Dave", "Lift the ban")
    assert listed(shipcrew, tmp_path)["Dave"]["id"] == newcomer.id != dave.id


def test_a_banned_name_cannot_be_taken_or_imported(rig):
    play(rig, (ANN, BOB), 65, 11)
    for command in (commands.ChangeListing(ANN.id, Listing.BANNED), commands.AddNames(("ann",))):
        rig.table.send(command, rig.clock.now)
    rig.table.start(line_up(2), rig.clock.now)
    rig.table.send(commands.AddPlayer(player=regular("ANN")), rig.clock.now)
    assert ([one.name for one in rig.view.roster.listed], rig.table.state.players) == (
        ["Bob"],
        line_up(2),
    )


def test_resetting_the_records_keeps_the_regulars(rig, shipcrew, tmp_path):
    play(rig, (ANN, BOB), 65, 11)
    rig.open_service()
    rig.choose("Reset records")
    rig.agree()
    assert {name: line["games"] for name, line in listed(shipcrew, tmp_path).items()} == {
        "Ann": 0,
        "Bob": 0,
    }


def test_two_people_at_the_table_are_not_merged_and_the_landlord_is_told_why(rig):
    play(rig, (ANN, ANNIE), 65, 11)
    rig.open_service()
    rig.choose("Regulars", "Annie", "Merge", "Ann")
    rig.agree()
    assert "both at the table" in rig.text
    assert len(rig.view.roster.listed) == 2


def test_a_rename_can_change_only_the_capitals(rig):
    play(rig, (regular("Jt"), BOB), 65, 11)
    rig.open_service()
    rig.choose("Regulars", "Jt", "Rename")
    rig.choose("a/A", "Done")
    assert rig.table.state.players[0].name == "JT"


def test_names_are_listed_with_accents_among_the_plain_letters(shipcrew, tmp_path):
    (tmp_path / "names.txt").write_text("Zoe\nÁlvaro\nAnn\nAbe\n", "utf-8")
    assert shipcrew("players", "--data", tmp_path, "--import", tmp_path / "names.txt")[0] == 0
    assert list(listed(shipcrew, tmp_path)) == ["Abe", "Álvaro", "Ann", "Zoe"]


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


def test_names_stay_text_in_the_spreadsheet_and_the_page(rig, shipcrew, tmp_path):
    names = ["=1+1", "<u>Bo</u> & co", "007"]
    for kind in Kind:
        rig.table.draw(kind, map(regular, names), 0)
    rig.wait(0.1)
    rows = list(csv.DictReader(shipcrew("league", "--data", tmp_path, "--csv")[1]))
    assert {row["name"] for row in rows} == {"", *(f"'{name}" for name in names)}
    page, texts, tags = HTMLParser(), [], set()
    page.handle_data, page.handle_starttag = texts.append, lambda tag, _: tags.add(tag)
    page.feed("\n".join(shipcrew("league", "--data", tmp_path, "--html")[1]))
    assert set(names) <= set(texts)
    assert tags.isdisjoint({"u", "script", "link", "img"})
    assert "Up next" in shipcrew("league", "--data", tmp_path)[1][0]


def test_a_change_to_others_stores_neither_a_slip_nor_a_name_from_the_settings():
    table = make_table(regulars="Bob, Eve, Fay")
    table.start((regular("Slip"), Player.guest(2)), 0)
    table.send(commands.AddNames(("Ann", "Cal")), 0)
    table.send(commands.RenamePerson(regular("Eve").id, "Eva"), 0)
    table.draw(Kind.LEAGUE, (ANN, BOB, regular("Cal")), 0)
    stored = {person.name for person in table.view.club.roster.people}
    assert stored == {"Ann", "Bob", "Cal", "Eva"}


def test_a_rename_cannot_give_two_at_the_table_one_name():
    table = make_table()
    table.start((ANN, Player.guest(2)), 0)
    table.send(commands.RenamePerson(ANN.id, "player 2"), 0)
    assert [player.name for player in table.state.players] == ["Ann", "Player 2"]
