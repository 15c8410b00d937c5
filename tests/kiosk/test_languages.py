import errno
import json
import logging
import os
from string import Formatter

import pytest

from hardware.faults import Fault, HardwareError
from kiosk.settings.declaration import Language
from kiosk.text.catalogue import read_catalogue, source_messages
from kiosk.text.errors import explain
from kiosk.text.language import in_english, use_language
from tests.driven_table import make_table

SOURCE = [message for message in source_messages() if message.id]


def gaps(text):
    return {gap for _, gap, _, _ in Formatter().parse(text) if gap}


def faults_in(catalogue):
    for wanted in SOURCE:
        english = wanted.id[-1] if wanted.pluralizable else wanted.id
        message = catalogue.get(wanted.id)
        forms = message and (message.string if message.pluralizable else [message.string])
        if not (forms and all(forms)) or message.fuzzy:
            yield "untranslated", english
        elif any(gaps(form) != gaps(english) for form in forms):
            yield "other gaps", english
        # The winner's screen shows the name by itself, with the rest beneath it.
        elif "{name} wins " in english and not all(form.startswith("{name} ") for form in forms):
            yield "name not first", english


@pytest.mark.parametrize("code", sorted(set(Language) - {Language.ENGLISH}))
def test_every_message_is_translated_with_the_same_gaps(code):
    catalogue = read_catalogue(code)
    assert not list(faults_in(catalogue))
    assert len(catalogue) == len(SOURCE)


def test_a_missing_translation_and_a_wrong_gap_are_both_found():
    catalogue = read_catalogue(Language.GERMAN)
    catalogue["Back"].string, catalogue["Cargo {score}"].string = "", "Fracht {punkte}"
    assert set(faults_in(catalogue)) == {("untranslated", "Back"), ("other gaps", "Cargo {score}")}


def test_the_language_changes_what_people_read_and_no_json(shipcrew, tmp_path):
    (game := tmp_path / "game.txt").write_text("65433\nstand\n65411\nstand\n")
    command = "replay", game, "--set", "rounds=1", "--review"
    assert "Spieler 1 gewinnt mit 6!" in shipcrew(*command, "--language", "de")[1][-1]
    assert "Jugador 1 gana con 6" in shipcrew(*command, "--language", "es")[1][-1]
    in_german = shipcrew(*command, "--json", "--language", "de")[1]
    assert in_german == shipcrew(*command, "--json")[1]
    assert json.loads(in_german[-1])["winners"] == [1]


def test_a_notice_is_shown_in_the_language_and_logged_in_english(make_rig, caplog):
    rig = make_rig(make_table(language="es"))
    rig.pin("stand").drive_low()
    with caplog.at_level(logging.WARNING):
        rig.wait(11)
    assert "El botón STAND está atascado" in rig.text
    assert caplog.messages == ["The STAND button is stuck, so it is ignored"]


@pytest.mark.parametrize("code", sorted(set(Language) - {Language.ENGLISH}))
def test_no_cause_from_the_hardware_stays_english(code):
    errors = [HardwareError(fault, "0", os.strerror(errno.EACCES), "2") for fault in Fault]
    errors.append(OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
    use_language(code)
    try:
        with in_english():
            english = set(map(explain, errors))
        assert len(english) == len(errors)
        assert not english & set(map(explain, errors))
    finally:
        use_language(Language.ENGLISH)


def test_the_landlord_changes_the_language_and_names_gain_its_letters(rig):
    rig.open_service()
    rig.choose("Language", "Español")
    assert "Idioma | Español" in rig.text
    assert rig.top.title == "Voz y aspecto"
    rig.choose("Pub name")
    rig.spell("A", "Ñ", "O")
    assert rig.view.settings.pub_name == "Año"
