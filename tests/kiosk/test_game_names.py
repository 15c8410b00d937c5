"""A game keeps the name that it was started under, and its records stay in reach."""

import csv
import json
from contextlib import closing
from dataclasses import replace

import pytest

from kiosk.rules.events import line_up
from kiosk.rules.options import Rules
from kiosk.settings.declaration import HOUSE_RULES
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table import commands
from kiosk.text.records import new_boards_warning
from tests.driven_table import make_table
from tests.stored_games import from_dump, reopened, run_sql, solo, store


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (Rules(), "Classic"),
        (Rules(pair_bonus=True), "Classic"),
        (Rules(first="roll", starter="winner", stakes="gold", bust=True), "Gold"),
        (Rules(format="target", target=20), "Race"),
        (Rules(rounds=2), None),
    ],
)
def test_rules_are_named_after_the_game_that_they_fit_best(rules, name):
    assert Settings().name_of(rules) == name


def test_the_name_outlasts_an_undo_a_change_of_settings_and_a_rematch(rig):
    friday = rig.view.settings.with_game("Friday", {"rounds": 1})
    rig.table.send(friday, rig.clock.now)
    rig.table.start(line_up(1), rig.clock.now, Rules(rounds=1))
    rig.enter("65412")
    rig.table.send(commands.UndoLast(), rig.clock.now)
    rig.table.send(friday.with_game("Friday", {"rounds": 2}), rig.clock.now)
    rig.enter("65466")
    rig.table.send(commands.Start(Rules(rounds=1)), rig.clock.now)
    assert (rig.table.state.begun, rig.table.game.name) == (False, "Friday")


@pytest.mark.parametrize("throws", [[], ["61123"]])
def test_the_name_outlasts_a_power_cut(make_rig, path, throws):
    with closing(Journal(path)) as journal:
        rig = make_rig(make_table(journal))
        rig.press("roll")
        rig.enter(*throws)
        journal.flush()
    assert reopened(path).resumed.game.name == "Classic"


def test_history_gives_the_stored_name(shipcrew, path):
    store(path, replace(solo((1, 2)), name="=Friday"), solo((3, 4)))
    words, lines, rows = (
        shipcrew("history", "--data", path.parent, *flags)[1]
        for flags in ([], ["--json"], ["--csv"])
    )
    assert "=Friday: Player 1 3" in words[1]
    assert "House rules: Player 1 7" in words[2]
    assert [json.loads(line)["game_name"] for line in lines] == ["=Friday", None, None]
    assert [row[-1] for row in csv.reader(rows)] == ["game_name", "'=Friday", ""]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_games_of_an_older_format_are_named_by_the_pubs_settings(path, version):
    from_dump(path, version)
    path.with_name("settings.toml").write_text('[games."Quick"]\nrounds = 1\nformat = "total"\n')
    assert reopened(path).news is None
    named = [
        (json.loads(rules), name) for rules, name in run_sql(path, "SELECT rules, name FROM games")
    ]
    quick = [
        name
        for rules, name in named
        if (rules["rounds"], rules.get("format", "total")) == (1, "total")
    ]
    assert set(quick) == {"Quick"}


def play_classic(rig, cargo):
    rig.table.start(line_up(1), rig.clock.now)
    while not rig.table.state.over:
        rig.enter(f"654{cargo}", "stand")
    rig.table.clear(rig.clock.now)
    rig.wait(1)


def test_the_records_reach_the_boards_of_earlier_rules(rig):
    play_classic(rig, 34)
    rig.table.send(rig.view.settings.with_value("bust", True), rig.clock.now)
    rig.press("fix")
    rig.choose("Records")
    assert "Classic until" in rig.text
    assert "| 35 |" in rig.text
    assert "With dice entered by button. Earlier rules: Bust was off." in rig.text
    assert "Next page" not in rig.text
    rig.screens.close_all()
    play_classic(rig, 12)
    rig.press("fix")
    rig.choose("Records")
    assert "Classic: best totals" in rig.text
    assert "| 15 |" in rig.text
    rig.press("stand")
    assert "| 35 |" in rig.text


def test_only_a_rule_that_changes_play_warns_of_new_boards():
    silent = [key for key in (*HOUSE_RULES, "volume") if not new_boards_warning(key)]
    assert silent == ["names", "volume"]
