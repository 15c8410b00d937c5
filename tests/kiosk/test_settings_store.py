"""A table's own settings file, when it is emptied, cut short or mistyped."""

import pytest

from kiosk.settings.store import SettingsFault, SettingsStore, last_good_path
from kiosk.text.settings import settings_template


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "settings.toml"
    store = SettingsStore(path, template=settings_template)
    store.load()
    store.save("pin", "0472")
    store.save("fix_lamp_pin", 23)
    return path


@pytest.mark.parametrize("left", [b"", b"\0" * 4096, b"\r\n", None])
def test_an_emptied_file_is_put_back_with_a_notice(path, left):
    whole = path.read_bytes()
    path.unlink() if left is None else path.write_bytes(left)
    store = SettingsStore(path)
    assert (store.load().pin, store.problem.code) == ("0472", SettingsFault.PUT_BACK)
    assert path.read_bytes() == last_good_path(path).read_bytes() == whole


def test_a_file_cut_off_anywhere_loses_no_setting_and_no_good_copy(path):
    whole, settings = path.read_bytes(), SettingsStore(path).load()
    for length in range(1, len(whole), 97):
        path.write_bytes(whole[:length])
        store = SettingsStore(path)
        assert store.load() == settings
        assert last_good_path(path).read_bytes() == whole
        assert store.problem or b"fix_lamp_pin = 23" in whole[:length]


def test_a_line_deleted_on_purpose_brings_back_its_default(path):
    path.write_text(path.read_text().replace("fix_lamp_pin = 23\n", ""))
    store = SettingsStore(path)
    assert (store.load().fix_lamp_pin, store.problem) == (22, None)


def test_menu_changes_last_while_the_file_has_a_mistake(path):
    path.write_text(path.read_text().replace("rounds = 5", "rounds = 500"))
    store = SettingsStore(path)
    store.load()
    store.save("volume", 2)
    assert store.reload_if_edited() is None
    assert SettingsStore(path).load().volume == 2
    assert "rounds = 500" in path.read_text()
    path.write_text(path.read_text().replace("rounds = 500", "rounds = 7"))
    mended = store.reload_if_edited()
    assert (mended.volume, mended.house_rules.rounds, store.problem) == (2, 7, None)
