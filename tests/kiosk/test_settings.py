import re
from pathlib import Path

import pytest

from kiosk.rules.options import Rules
from kiosk.settings.declaration import SETTINGS
from kiosk.settings.file import SettingsFile, load_settings
from kiosk.settings.values import Settings
from kiosk.text.errors import explain
from kiosk.text.settings import documentation_tables, settings_template
from kiosk.userfiles import BadInputError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_a_new_file_holds_every_default(path):
    path.write_text(settings_template())
    assert load_settings(path) == Settings()
    assert re.findall(r"^(\w+) = ", path.read_text(), re.MULTILINE) == list(SETTINGS)


def test_the_docs_list_every_setting_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    for table in documentation_tables():
        assert table in page


def test_saving_keeps_comments_and_other_values(path):
    path.write_text('# our table\nDice = "auto" # by the window\nrounds = 3\n')
    SettingsFile.read(path).with_value("dice", "software").write()
    assert path.read_text() == '# our table\nDice = "software" # by the window\nrounds = 3\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(path, encoding):
    path.write_bytes('# café\r\n\r\n ROUNDS = "3" \r\ndice="Software"\r\ncamera=1'.encode(encoding))
    assert load_settings(path) == Settings.of(rounds=3, dice="software", camera="1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nrouns = 3", "line 2: there is no setting 'rouns'; did you mean rounds"),
        ("rounds = 100", "line 1: rounds must be a whole number from 1 to 99"),
        ("rounds = true", "line 1: rounds must be a whole number"),
        ('dice = "sofware"', "did you mean software"),
        ("\n\ndice = software", "line 3: not valid TOML"),
        ("rounds = 3\nRounds = 4", "line 2: rounds is set twice"),
        ("fix_lamp_pin = 5", "line 1: roll_button_pin and fix_lamp_pin are both pin 5"),
        ('\ntie = "carry"', "line 2: tie=carry needs format=pot; use tie=roll-off"),
        ('format = "bestof"', "line 1: .*did you mean best-of"),
        ('bust = "ture"', "line 1: bust must be true or false, not 'ture'; did you mean true"),
        ('game = "Pots"', "line 1: there is no game called 'Pots'; did you mean Pot"),
        ('rounds = 2\n[games."Ours"]\nrounds = 0', "line 3: rounds must be"),
        ('tie = "draw"\n[games.Ours]\n\ntie = "carry"', "line 4: tie=carry needs"),
        ("[games.Ours]\nbonus_pair = true", "line 2: there is no setting 'bonus_pair'"),
        ('[games.Ours]\ndice = "auto"', "line 2: dice is not for one game; move it above"),
        pytest.param(f"rounds = 0x{'f' * 5000}", "not valid TOML", id="vast number"),
        pytest.param(f"a = {('{' + 'a.' * 40 + 'a=') * 40}1{'}' * 40}", "not valid", id="nested"),
        ("games = 3", "line 1: a game starts with a line such as"),
        (f"[games.{'x' * 31}]", "line 1: a game's name is 1 to 30 letters"),
    ],
)
def test_mistakes_are_named(path, text, cause):
    path.write_text(text)
    with pytest.raises(BadInputError) as refusal:
        load_settings(path)
    assert re.search(cause, explain(refusal.value))


def test_set_takes_only_house_rules():
    assert Settings().with_house_rules(["rounds=2", " Rounds = 3"]).rules.rounds == 3
    with pytest.raises(BadInputError) as refusal:
        Settings().with_house_rules(["dice=software"])
    assert "no setting 'dice'; the choices are format" in explain(refusal.value)


def offered(settings):
    return [game.name for game in settings.games]


def test_last_orders_waits_for_the_landlord_who_can_also_add_games(path):
    usual = ["Classic", "Who buys?", "Pot", "Best of three", "Best of five", "Race", "Gold"]
    assert offered(Settings()) == usual
    path.write_text(
        'order = 123\ngame = "friday NIGHT"\n[games."last orders"]\noffered = true\n'
        '[games."Friday night"]\nrounds = 3\npair_bonus = true\n[games.Pot]\noffered = false\n'
    )
    settings = load_settings(path)
    assert offered(settings) == ["Friday night", "Classic", "Who buys?", *usual[3:], "Last orders"]
    assert settings.rules == Rules(rounds=3, pair_bonus=True, order="123")
    assert {game.rules.order for game in settings.games} == {"123"}


def test_house_rules_that_match_no_named_game_are_offered_first():
    settings = Settings().with_house_rules(["rounds=3"])
    assert (offered(settings)[:2], settings.rules) == ([None, "Classic"], Rules(rounds=3))


def test_set_outranks_the_default_game():
    settings = Settings.of(game="Best of three").with_house_rules(["rounds=7", "bust=on"])
    rules = settings.rules
    assert (rules.format, rules.rounds, rules.bust) == ("best-of", 7, True)


def test_a_pub_that_carries_its_pots_can_still_play_the_other_games():
    settings = Settings().with_house_rules(["tie=carry", "format=pot"])
    assert {game.name: game.rules.tie for game in settings.games}["Classic"] == "roll-off"
