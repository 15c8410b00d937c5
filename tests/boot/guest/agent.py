"""The test's hands and eyes in the guest. It answers one line of JSON with another."""

import json
import subprocess
import threading
import time
import traceback
from base64 import b64decode
from pathlib import Path

from devices import Camera, Pins, TouchScreen


def lines_of(path):
    lines = Path(path).read_text().splitlines(keepends=True) if Path(path).exists() else []
    return [json.loads(line) for line in lines if line.endswith(("\n", "]"))]


class Agent:
    def __init__(self):
        self._pins, self._camera = Pins(), Camera()
        self.press, self.touch = self._pins.press, TouchScreen().touch
        self.plug_camera_in, self.unplug_camera = self._camera.plug_in, self._camera.unplug

    def look(self, after_seconds, lamp_pins):
        time.sleep(after_seconds)
        return {
            "time": time.monotonic(),
            "texts": next(iter(lines_of("/run/screen/words")), []),
            "lamps": [name for name, pin in lamp_pins.items() if self._pins.is_high(pin)],
            "is_filming": bool(self._camera.waiting),
        }

    def hold_in_background(self, pin, seconds):
        """For a press after which there may be no one left to answer."""
        threading.Thread(target=self.press, args=(pin, seconds)).start()

    def announcements(self):
        return lines_of("/run/announcements")

    def show_camera(self, film, stills):
        self._camera.show(list(map(b64decode, film)), list(map(b64decode, stills)))

    def run(self, command):
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        return done.returncode, done.stdout, done.stderr


agent = Agent()
subprocess.run(["udevadm", "settle"], check=True)
subprocess.run(["systemd-notify", "--ready"], check=True)
with Path("/dev/virtio-ports/agent").open("r+b", buffering=0) as port:
    answers = open(port.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115
    print("{}", file=answers)
    for line in open(port.fileno(), "rb", closefd=False):  # noqa: SIM115
        name, *arguments = json.loads(line)
        try:
            answer = {"return": getattr(agent, name)(*arguments)}
        except Exception:
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer), file=answers)
