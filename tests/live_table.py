"""The real app and its real web server, running by themselves while a test plays the phones."""

import http.client
import json
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from kiosk.settings.store import SettingsStore
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.text.settings import settings_template
from tests.driven_table import PIN, make_table
from tests.rig import Rig


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class LiveTable:
    def __init__(self, data, size=(400, 240), **settings):
        self.data, self._size, self._port = data, size, 0
        self._settings = Settings.of(**{"pin": PIN, "phones": "local"} | settings)
        self._lock = threading.Lock()
        self.switch_on()

    def switch_on(self):
        table = make_table(Journal(self.data / "journal.sqlite"), settings=self._settings)
        store = SettingsStore(self.data / "settings.toml", template=settings_template)
        self._rig = Rig(table, size=self._size, store=store, port=self._port)
        self._rig.disk_is_slow, self._is_on, self._fault = True, True, None
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        self._port = urlsplit(self.url).port

    def _run(self):
        try:
            while self._is_on:
                with self._lock:
                    self._rig.step(0.05)  # faster than life, so that dice tumble sooner
                time.sleep(0.01)
        except Exception as error:
            self._fault = error

    def switch_off(self):
        self._is_on = False
        self._thread.join()
        self._rig.app.close()
        assert self._fault is None, self._fault

    @contextmanager
    def buttons(self):
        """Gives the rig, which stands still unless the test moves it."""
        with self._lock:
            self._rig.wait(0.3)  # a phone's tap is taken after the drawing, so the screen may lag
            yield self._rig

    @property
    def view(self):
        return self._rig.view

    @property
    def url(self):
        return until(lambda: self._rig.app.router.service.phones.guests_url)

    def _url_on_screen(self):
        with self.buttons() as rig:
            return next((one for one in rig.text.split(" | ") if one.startswith("http")), None)

    def landlords_url(self):
        with self.buttons() as rig:
            rig.screens.close_all()
            rig.open_service()
            rig.choose("For the landlord's phone")
        return until(self._url_on_screen)


class Client:
    """A phone without a browser."""

    def __init__(self, url, source="127.0.0.1", forwarded_from=None):
        self._way_in = forwarded_from or urlsplit(url).netloc
        self.host, self._source, self.cookie = urlsplit(url).netloc, source, ""
        self.status = self.request("GET", urlsplit(url).path)[0]

    def open(self, method, target, body=None, **headers):
        line = http.client.HTTPConnection(
            self._way_in, timeout=300, source_address=(self._source, 0)
        )
        usual = {"Host": self.host, "Cookie": self.cookie} | (
            {"Origin": f"http://{self.host}"} if body is not None else {}
        )
        given = usual | {name.replace("_", "-").title(): value for name, value in headers.items()}
        line.request(method, target, body, {name: value for name, value in given.items() if value})
        return line.getresponse()

    def request(self, *given, **headers):
        with self.open(*given, **headers) as answer:
            self.cookie = answer.getheader("set-cookie", self.cookie).partition(";")[0]
            self.headers, body = answer.headers, answer.read()
        is_json = self.headers["content-type"] == "application/json"
        return answer.status, json.loads(body) if is_json else body

    def page(self, path="/", **headers):
        status, reply = self.request("GET", f"/page?{urlencode({'path': path})}", **headers)
        assert status == 200, reply
        return reply["page"]

    def key(self, words, path="/"):
        """Of the key or the form with these words on it, if this phone is offered one."""
        for block in self.page(path)["blocks"]:
            for each in block.get("keys", [block]):
                if words in (each.get("submit"), "key" in each and each.get("text")):
                    return each["key"]
        return None

    def send(self, key, path="/", fields=None, ticket=None, **headers):
        query = urlencode({"path": path, "ticket": ticket or self.page()["ticket"]})
        return self.request(
            "POST", f"/act?{query}", json.dumps({"key": key, "fields": fields or {}}), **headers
        )

    def tap(self, words, path="/", **fields):
        key = until(lambda: self.key(words, path))
        return self.send(
            key, path, {name.replace("own_", "own-"): value for name, value in fields.items()}
        )

    def upload(self, words, path, name, body, **headers):
        about = {
            "path": path,
            "ticket": self.page()["ticket"],
            "key": self.key(words, path),
            "name": name,
        }
        return self.request("POST", f"/upload?{urlencode(about)}", body, **headers)
