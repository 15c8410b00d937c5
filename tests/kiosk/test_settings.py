import re
from pathlib import Path

import pytest

from kiosk.settings.declaration import SETTINGS, Settings
from kiosk.settings.file import create_settings, load_settings, save_setting
from kiosk.userfiles import BadInputError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_a_new_file_holds_every_default(path):
    create_settings(path)
    assert load_settings(path).given == {key: s.default for key, s in SETTINGS.items()}


def test_the_docs_list_every_setting_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `(\w+)` \| `(\w+)` \|", page, re.MULTILINE))
    assert listed == {key: str(setting.default) for key, setting in SETTINGS.items()}


def test_saving_keeps_comments_and_other_values(path):
    path.write_text('# our table\nDice = "auto" # by the window\nrounds = 3\n')
    save_setting(path, "dice", "software")
    assert path.read_text() == '# our table\nDice = "software" # by the window\nrounds = 3\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_people_save_them(path, encoding):
    path.write_bytes('# café\r\n\r\n ROUNDS = "3" \r\ndice="Software"\r\ncamera=1'.encode(encoding))
    assert load_settings(path).given == {"rounds": 3, "dice": "software", "camera": "1"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nrouns = 3", "line 2: there is no setting 'rouns'; did you mean rounds"),
        ("rounds = 100", "line 1: rounds must be a whole number from 1 to 99"),
        ("rounds = true", "line 1: rounds must be a whole number"),
        ('dice = "sofware"', "did you mean software"),
        ("\n\ndice = software", "line 3: not valid TOML"),
        ("rounds = 3\nRounds = 4", "line 2: rounds is set twice"),
        ("fix_lamp_pin = 5", "roll_button_pin and fix_lamp_pin are both pin 5"),
    ],
)
def test_mistakes_are_named(path, text, cause):
    path.write_text(text)
    with pytest.raises(BadInputError, match=cause):
        load_settings(path)


def test_set_takes_only_house_rules():
    assert Settings().with_house_rules(["rounds=2", " Rounds = 3"]).rules.rounds == 3
    with pytest.raises(BadInputError, match="no setting 'dice'; the choices are rounds"):
        Settings().with_house_rules(["dice=software"])
