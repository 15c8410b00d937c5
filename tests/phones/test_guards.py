"""Each guard of the phones' server, against the product on loopback."""

import io
import json
import os
import signal
import socket
import subprocess
import sys
import zipfile
from urllib.parse import urlsplit

import cv2
import numpy as np
import pygame
import pytest
from PIL import Image

from kiosk.phones import service
from kiosk.settings.file import load_settings
from kiosk.table import commands
from kiosk.web.limits import MOST_IN_A_BURST, MOST_PHONES
from tests.driven_table import PIN, make_table
from tests.live_table import Client, until

LANDLORDS_PATHS = ("/landlord", "/landlord/table", "//landlord/regulars/", "/landlord/files")


def seated(live, name):
    phone = Client(live.url)
    assert phone.tap("Take a seat", own_name=name)[0] == 200
    return phone


@pytest.fixture
def landlord(live):
    return Client(live.landlords_url())


def test_phones_are_off_by_default_and_no_server_is_started(make_rig, monkeypatch):
    monkeypatch.setattr(service, "ServerLink", lambda *given: pytest.fail("a server was started"))
    rig = make_rig(make_table())
    rig.wait(5)
    assert "Scan" not in rig.text


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def test_switching_phones_off_closes_the_port(live):
    url = live.url
    with live.buttons() as rig:
        rig.open_service()
        rig.choose("Phones", "Phones", "Off")
    assert until(lambda: not is_listening(url))


def test_with_no_secret_or_a_wrong_one_nothing_is_shown_or_done(live):
    stranger = Client(live.url[:-1] + "_")
    assert (stranger.status, stranger.cookie) == (403, "")
    for target in (
        "/",
        "/page?path=/",
        "/events?path=/",
        "/files/league.html",
        "/files/backup.zip",
    ):
        assert stranger.request("GET", target)[0] == 403
    assert stranger.send("name", fields={"own-name": "Eve"}, ticket="none")[0] == 403
    assert live.view.evening.game is None


def test_clearing_the_table_ends_the_old_secret_and_its_phones(live):
    old_url, phone = live.url, seated(live, "Ann")
    with live.buttons() as rig:
        rig.table.clear(rig.clock.now)
    until(lambda: live.url != old_url)
    assert (Client(old_url).status, phone.request("GET", "/page?path=/")[0]) == (403, 403)
    assert Client(live.url).status == 200


def test_a_phone_that_is_thrown_out_cannot_come_back_with_the_same_code(live):
    old_url, ann, bob = live.url, seated(live, "Ann"), seated(live, "Bob")
    with live.buttons() as rig:
        rig.press("fix")
        rig.choose("Phones", "Bob")
    assert [phone.request("GET", "/")[0] for phone in (ann, bob)] == [200, 403]
    assert Client(old_url).status == 403


def test_a_foreign_host_or_origin_is_refused(live):
    phone = Client(live.url)
    assert phone.request("GET", urlsplit(live.url).path, host="table.example")[0] == 400
    for origin in ("http://table.example", "null", ""):
        assert phone.send("name", fields={"own-name": "Eve"}, origin=origin)[0] == 403
    assert phone.request("GET", "/page?path=/", origin="http://table.example")[0] == 403
    assert live.view.evening.game is None
    assert "default-src 'none'; script-src 'self'" in phone.headers["content-security-policy"]


def test_a_guest_is_refused_on_every_route_of_the_landlords(live, landlord):
    guest, key = Client(live.url), landlord.key("Save", "/landlord/table")
    for path in LANDLORDS_PATHS:
        assert guest.request("GET", f"/page?path={path}")[0] == 403
        assert guest.request("GET", f"/events?path={path}")[0] == 403
    assert guest.send(key, "/landlord/table", {"volume": "1"})[0] == 403
    assert guest.send(key, "/", {"volume": "1"})[0] == 409
    assert guest.request("POST", "/upload?path=/landlord/look&key=logo", b"x")[0] == 403
    assert [
        guest.request("GET", f"/files/{n}.zip")[0] for n in ("backup", "support", "export")
    ] == [403] * 3
    assert live.view.settings.volume == 6


def test_nobody_plays_anothers_turn_or_takes_their_name(live):
    ann, bob = seated(live, "Ann"), seated(live, "Bob")
    key = until(lambda: ann.key("9"))
    assert (bob.key("9"), bob.send(key)[0], live.view.state.totals) == (None, 409, (0, 0))
    status, reply = Client(live.url).tap("Take a seat", own_name=" ann ")
    assert (status, reply["message"]) == (422, "Another phone is playing as Ann.")


def test_a_double_tap_counts_once_and_a_stale_tap_not_at_all(live):
    ann = seated(live, "Ann")
    with live.buttons() as rig:
        rig.table.send(commands.RemovePlayer(rig.table.state.players[1]), rig.clock.now)
    key, ticket = until(lambda: ann.key("9")), ann.page()["ticket"]
    assert [ann.send(key, ticket=ticket)[0] for _ in range(2)] == [200, 409]
    until(lambda: ann.key("9"))
    assert (ann.send(key)[0], live.view.state.totals) == (409, (9,))


def test_a_correction_takes_a_green_press_that_was_meant_for_it(live):
    ann, _ = seated(live, "Ann"), seated(live, "Bob")
    ann.tap("9")
    assert ann.tap("Ask the table", "/correct", score="11")[0] == 200
    with live.buttons() as rig:
        assert "Ann's phone asks: Change Ann's score to 11?" in rig.top.words
        assert rig.table.state.totals == (9, 0)
        rig.top._since = rig.clock.now
        rig.press("roll", then=1.1)
        assert rig.table.state.totals == (9, 0)
        rig.press("roll")
        assert rig.table.state.totals == (11, 0)
    assert ann.tap("Ask to undo", "/correct")[0] == 422


def test_the_landlords_code_works_once_and_only_while_it_is_shown(live):
    url = live.landlords_url()
    assert [Client(url).status for _ in range(2)] == [200, 403]
    url = live.landlords_url()
    with live.buttons() as rig:
        rig.press("fix", then=3)
    assert Client(url).status == 403


def test_the_landlords_pages_lapse_after_half_an_hour_unused(live, landlord):
    for seconds, status in ((1700, 200), (200, 403)):
        with live.buttons() as rig:
            rig.skip(seconds)
        assert landlord.request("GET", "/page?path=/landlord")[0] == status


def test_an_oversized_upload_or_form_is_refused_before_it_is_read(live, landlord):
    status, reply = landlord.upload(
        "Use this logo", "/landlord/look", "a.png", b"", content_length="20000001"
    )
    assert (status, reply["message"]) == (413, "Up to 20 MB.")
    assert landlord.request("POST", "/act", b"", content_length="64001")[0] == 413
    assert landlord.request("POST", "/act", b"[" * 9000)[0] == 400


def test_a_logo_is_checked_before_it_is_kept_whatever_its_name(live, landlord):
    picture = io.BytesIO()
    Image.effect_noise((700, 700), 90).save(picture, "PNG")
    send = lambda body: landlord.upload("Use this logo", "/landlord/look", "../../x.png", body)  # noqa: E731
    assert send(picture.getvalue())[0] == 200
    status, reply = send(b"no picture")
    assert (status, reply["message"][:14]) == (422, "Skipped x.png:")
    assert (live.data / "logo.png").read_bytes() == picture.getvalue()


def test_the_pin_is_in_no_page_and_no_download_and_its_backup_restores(live, landlord):
    landlord.tap("Save", "/landlord/table", pub_name="The Bosun", pin="9999")
    with live.buttons() as rig:
        rig.app.router.service.controls.change_setting("pin", PIN, rig.clock.now)
    assert PIN not in json.dumps(
        [landlord.page(path)["blocks"] for path in LANDLORDS_PATHS]
    ).replace("settings-", "")
    status, backup = landlord.request("GET", "/files/backup.zip")
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        tomls = [archive.read(name) for name in archive.namelist() if "toml" in name]
    assert (status, len(tomls), PIN.encode() in tomls[0], live.view.settings.pin) == (
        200,
        1,
        False,
        PIN,
    )
    assert landlord.upload("Check the backup", "/landlord/files", "b.zip", backup)[0] == 200
    assert landlord.tap("Restore", "/landlord/files")[0] == 200
    with live.buttons() as rig:
        rig.wait(1.5)
        rig.press("roll")
        assert not (live.data / "restore").exists()
        rig.hold("roll")
    until((live.data / "restore").exists)
    assert load_settings(live.data / "restore/new/settings.toml").pub_name == "The Bosun"


def test_house_rules_change_together_or_not_at_all(live, landlord):
    status, reply = landlord.tap("Save", "/landlord/rules", rounds="7", tie="carry")
    assert (status, live.view.settings.rules.rounds) == (422, 2), reply
    assert landlord.tap("Save", "/landlord/rules", format="pot", tie="carry")[0] == 200
    until(
        lambda: (
            (live.data / "settings.toml").exists()
            and "carry" in load_settings(live.data / "settings.toml").rules.tie
        )
    )


def test_a_flood_is_refused_and_a_full_table_says_so(live):
    phones = [Client(live.url, f"127.0.0.{2 + n}") for n in range(MOST_PHONES)]
    streams = [phone.open("GET", "/events?path=/records") for phone in phones]
    late = Client(live.url)
    assert "has its 24 phones" in late.request("GET", "/page?path=/")[1]["message"]
    statuses = (late.request("GET", "/nowhere")[0] for _ in range(MOST_IN_A_BURST * 20))
    assert 429 in statuses
    assert phones[0].page()["blocks"]
    for stream in streams:
        stream.close()


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the server in /proc")
@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
def test_a_server_that_dies_or_hangs_is_replaced_and_play_goes_on(live, monkeypatch, fate):
    ann, link = seated(live, "Ann"), live._rig.app.phones._link
    os.kill(link._end.__self__.pid, fate)
    monkeypatch.setattr(service, "SILENT_SECONDS", 0)
    until(lambda: not link.is_open)
    monkeypatch.undo()
    with live.buttons() as rig:
        rig.table.send(commands.EnterScore(7), rig.clock.now)
    assert until(lambda: is_listening(live.url))
    assert (ann.page()["name"], live.view.state.totals) == ("Ann", (7, 0))


def test_a_fault_in_the_server_reaches_the_kiosks_log(caplog):
    link = service.ServerLink("local", -1)
    until(lambda: not link.is_open)
    assert "OverflowError" in caplog.text


def test_a_page_is_in_the_phones_language_if_we_have_it(live):
    phone = Client(live.url)
    wanted = ("fr-FR,de;q=0.8", "es-419", "ja", "")
    assert [phone.page(accept_language=one)["language"] for one in wanted] == [
        "de",
        "es",
        "en",
        "en",
    ]


@pytest.mark.parametrize("presses", ["", "roll stand"])
def test_the_code_on_the_smallest_screen_can_be_read(make_live, presses):
    live = make_live(size=(800, 480))
    with live.buttons() as rig:
        rig.press(presses)
        rig.wait(0.3)
        pixels = pygame.surfarray.array3d(rig.app.window.display).swapaxes(0, 1)
    corner = cv2.resize(np.ascontiguousarray(pixels[230:380, 450:620]), None, fx=3, fy=3)
    assert cv2.QRCodeDetector().detectAndDecode(corner)[0] == live.url


@pytest.mark.parametrize("verb", [(), ("demo",)])
def test_the_command_prints_an_address_that_gives_the_live_page(tmp_path, verb):
    flags = "--json", "--phones", "local", "--port", "0", *(() if verb else ("--data", tmp_path))
    with subprocess.Popen(
        [sys.executable, "-m", "kiosk", *verb, *flags], stdout=subprocess.PIPE
    ) as kiosk:
        try:
            line = next(line for line in map(json.loads, kiosk.stdout) if line["event"] == "phones")
            phone = Client(line["url"])
            assert (phone.status, phone.tap("Take a seat", own_name="Ann")[0]) == (200, 200)
        finally:
            kiosk.kill()
    assert until(lambda: not is_listening(line["url"]))
