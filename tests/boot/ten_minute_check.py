"""The ten-minute check of docs/building.md, step by step, on the virtual table."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

import numpy as np
from PIL import Image

from tests.boot import labels
from tests.boot.player import BUTTON_PINS, HOLD_SECONDS, Hand, Player
from tests.boot.virtual_machine import CheckError, VirtualMachine
from tests.live_table import Client

_IN_UTF8 = os.environ | {"LC_ALL": "C.UTF-8"}
PIN = "2718"
LEAST_COLOURS, LEAST_LOUDNESS = 200, 200


def expect(what, found, wanted):
    if found != wanted:
        raise CheckError(f"{what}: expected {wanted!r}, but found {found!r}")


class TenMinuteCheck:
    def __init__(self, folder):
        self.folder, self.machine, self.hand = folder, None, Hand()
        self.steps = [
            self.a_late_monitor_gets_the_picture,
            self.a_touch_starts_the_set_up,
            self.each_lamp_lights_alone_and_a_trial_throw_is_read,
            self.dice_alone_play_a_turn_with_sound,
            self.a_leaning_die_is_asked_about,
            self.a_power_cut_loses_nothing,
            self.play_goes_on_without_the_camera_and_a_usb_speaker_takes_over,
            self.the_camera_comes_back_under_another_number,
            self.the_clock_goes_back_and_forward,
            self.an_export_leaves_the_stick_clean,
            self.a_backup_is_restored,
            self.a_phone_outside_opens_the_page,
            self.the_server_is_fenced_in_and_comes_back,
            self.a_phone_on_the_hotspot_reaches_only_the_page,
            self.the_commands_use_the_tables_data,
            self.doctor_finds_no_fault,
            self.a_keyboard_gets_a_shell,
            self.the_watchdog_restarts_a_hung_kiosk,
            self.webcam_controls_reach_the_kernel,
            self.it_shuts_down,
            self.a_masked_kiosk_leaves_a_login_prompt,
            self.the_time_outlasts_a_flat_clock_battery,
            self.doctor_names_a_missing_graphics_library,
        ]

    def _switch_on(self, *options):
        self.machine = VirtualMachine(self.folder, *options)
        self.player = Player(self.machine)
        self.hand.plug_camera_in(self.player, 0)

    def screendump(self, name):
        path = self.folder / f"{name}.ppm"
        self.machine.qmp("screendump", filename=str(path))
        with Image.open(path) as picture:
            picture.save(path.with_suffix(".png"))
            pixels = np.array(picture)
        path.unlink()
        return pixels

    def _shows_kiosk(self):
        """A console has a few colours, and the kiosk has hundreds."""
        return len(np.unique(self.screendump("screen") @ [1 << 16, 1 << 8, 1])) > LEAST_COLOURS

    def _awaits_on_console(self, words):
        self.player.until(repr(words), lambda: words in self.machine.run("cat /dev/vcs1"))

    def _has_sounded(self, speaker):
        samples = np.fromfile(self.folder / f"{speaker}.wav", np.int16)[100:]
        return samples.max(initial=0) > LEAST_LOUDNESS

    def log(self):
        return self.machine.run("journalctl --boot --unit shipcrew --output cat")

    def _is_active(self, unit):
        return self.machine.agent("run", f"systemctl is-active {unit}")[0] == 0

    def _expect_no_crash(self):
        restarts = self.machine.run("systemctl show --property NRestarts --value shipcrew")
        expect("restarts and tracebacks", (int(restarts), self.log().count("Traceback")), (0, 0))

    def _expect_roll(self, seat, faces, action):
        player, before = self.player, len(self.player.announced("roll"))
        action()
        (roll,) = player.until("a roll", lambda: player.announced("roll")[before:])
        expect("the roll", (roll["seat"], roll["thrown"]), (seat, sorted(faces)))
        player.wait(2)

    def _throw(self, seat, *faces):
        self._expect_roll(seat, faces, lambda: self.hand.throw(self.player, faces))

    def _open_service(self):
        player = self.player
        player.wait(0)
        while player.sees(labels.BACK, on_button=True):
            player.press_for(labels.BACK)
        player.press("fix")
        player.choose(labels.MORE)
        player.choose(labels.SERVICE)
        player.awaits(labels.ENTER_PIN)
        player.type(*PIN)
        player.press_for(labels.DONE)

    @contextmanager
    def _stick_plugged_in(self):
        """It is pulled out the moment that the block ends, and must be clean."""
        self.machine.qmp("device_add", driver="usb-storage", id="stick", drive="stick")
        self.player.wait(4)
        yield
        self.machine.qmp("device_del", id="stick")
        command = ["fsck.vfat", "-n", self.folder / "stick.img"]
        check = subprocess.run(command, capture_output=True, text=True)
        expect(f"the stick's faults\n{check.stdout}", check.returncode, 0)

    def a_late_monitor_gets_the_picture(self):
        self._switch_on("video=Virtual-1:d")
        self.player.until("the wait for a monitor", lambda: "waiting for a monitor" in self.log())
        self.machine.run("echo detect | tee /sys/class/drm/*Virtual-1/status")
        self.player.awaits(labels.WELCOME)
        self.player.until("the picture", self._shows_kiosk)

    def a_touch_starts_the_set_up(self):
        before = self.screendump("screen")
        self.player.touch(self.player.awaits(labels.SET_UP, on_button=True))
        self.player.awaits(labels.BUTTON_TEST, 5)
        self.player.until("a new picture", lambda: (self.screendump("screen") != before).any())

    def each_lamp_lights_alone_and_a_trial_throw_is_read(self):
        player, has_thrown = self.player, False
        for button in BUTTON_PINS:
            player.until(f"only {button}'s lamp", lambda alone=[button]: player.lamps == alone)
            player.press(button)
        for _ in range(20):
            if player.sees(labels.LAST_OF_SET_UP):
                break
            if player.sees(labels.TRAY_MARKING):
                player.awaits(labels.WHOLE_VIEW)
            elif player.sees(labels.NEW_PIN):
                player.type(*PIN)
            elif player.sees(labels.TRIAL_THROW):
                self.hand.throw(player, (3, 6, 1, 4, 4))
                has_thrown = bool(player.awaits(labels.TRIAL_READING.format("6 4 4 3 1")))
            player.press("roll")
        expect("a trial throw", has_thrown, True)
        player.press("roll")

    def dice_alone_play_a_turn_with_sound(self):
        player = self.player
        player.awaits(labels.CAMERA_READY)
        self.hand.throw(player, (1, 2, 2, 3, 5))  # it starts the game, and is not counted
        player.wait(4)
        self._throw(1, 6, 5, 2, 2, 1)
        self._throw(1, 4, 3, 2)
        self._throw(2, 6, 1, 1, 3, 2)
        expect("the scores", [turn["score"] for turn in player.announced("turn")], [5])
        expect("sound from the built-in card", self._has_sounded("built-in"), True)

    def a_leaning_die_is_asked_about(self):
        player = self.player
        expect("questions about fair throws", player.announced("ask"), [])
        self.hand.throw(player, (5, 4, 6, 3), cock=True)
        player.until("a question", lambda: player.announced("ask"))
        self._expect_roll(2, (5, 4, 6, 3), lambda: self.hand.straighten(player, 3))

    def a_power_cut_loses_nothing(self):
        self._expect_no_crash()
        self.machine.cut_power()
        switched_on_at = time.time()
        self._switch_on()
        player = self.player
        boot_time = float(self.machine.run("date +%s")) - player.time
        expect("a right clock", abs(boot_time - switched_on_at) < 30, True)
        old_log = self.machine.run("journalctl --boot -1 --unit shipcrew")
        expect("the log from before the cut", "waiting for a monitor" in old_log, True)
        player.awaits(labels.WAITING_GAME)
        player.press_for(labels.CARRY_ON)
        player.awaits(labels.CAMERA_READY)
        player.press_for(labels.STAND)
        (turn,) = player.until("a score", lambda: player.announced("turn"))
        expect("the turn that was cut off", (turn["seat"], turn["score"]), (2, 9))

    def play_goes_on_without_the_camera_and_a_usb_speaker_takes_over(self):
        player = self.player
        self.machine.qmp("device_add", driver="usb-audio", id="speaker", audiodev="usb")
        self.machine.agent("unplug_camera")
        player.awaits(labels.NO_CAMERA)
        player.wait(5)
        player.press_for(labels.THROW)
        player.until("a roll", lambda: player.announced("roll"))
        player.until("sound from the USB speaker", lambda: self._has_sounded("usb"))
        self.machine.qmp("device_del", id="speaker")

    def the_camera_comes_back_under_another_number(self):
        self.hand.plug_camera_in(self.player, 3)
        self.player.awaits(labels.CAMERA_READY, 70)

    def the_clock_goes_back_and_forward(self):
        player = self.player
        self._open_service()
        player.choose(labels.UPKEEP)
        for arrow, change in (("down", -1), ("up", 1)):
            before = int(self.machine.run("date +%s"))
            player.choose(labels.CLOCK)
            player.type("right", "right", "right", arrow, "right", "right")
            player.press_for(labels.DONE)
            player.awaits(labels.CLOCK_IS_SET)
            player.until("the time service", lambda: self._is_active("systemd-timesyncd"))
            hours = round((int(self.machine.run("date +%s")) - before) / 3600)
            expect("the change of hour", hours % 24, change % 24)
            player.press_for(labels.OK)

    def an_export_leaves_the_stick_clean(self):
        player, stick = self.player, self.folder / "stick.img"
        stick.unlink(missing_ok=True)
        subprocess.run(["mkfs.vfat", "-C", "-F32", stick, "65536"], check=True, capture_output=True)
        recording = "::name-jürgen.wav"
        subprocess.run(["mcopy", "-i", stick, __file__, recording], check=True, env=_IN_UTF8)
        node = {"node-name": "stick", "driver": "file", "filename": str(stick)}
        self.machine.qmp("blockdev-add", **node)
        player.choose(labels.STICK)
        with self._stick_plugged_in():
            expect("the stick's files", self.machine.run("ls /media/shipcrew"), "name-jürgen.wav\n")
            player.choose(labels.EXPORT)
            player.awaits(labels.STICK_IS_FREE)
        sheet = subprocess.check_output(["mtype", "-i", stick, "::shipcrew-1/games.csv"])
        expect("a history on the stick", b"Total" in sheet, True)
        player.press_for(labels.OK)

    def a_backup_is_restored(self):
        player = self.player
        with self._stick_plugged_in():
            player.choose(labels.BACK_UP)
            player.awaits(labels.STICK_IS_FREE)
            player.press_for(labels.OK)
            player.choose(labels.RESTORE)
            player.press_for(labels.RESTORE_IT, HOLD_SECONDS)
            player.awaits(labels.WAITING_GAME, 30)
        player.press_for(labels.CARRY_ON)
        player.awaits(labels.CAMERA_READY)
        self._expect_no_crash()

    def _set_phones(self, mode):
        self._open_service()
        for label in (labels.PHONES, labels.PHONES, mode):
            self.player.choose(label)

    def _new_address(self, cause):
        player, before = self.player, len(self.player.announced("phones"))
        cause()
        return player.until("an address", lambda: player.announced("phones")[before:], 90)[-1][
            "url"
        ]

    def _listeners(self):
        return self.machine.run("ss --no-header --listening --tcp --processes")

    def a_phone_outside_opens_the_page(self):
        expect("ports that are open with phones off", self._listeners(), "")
        url = self._new_address(lambda: self._set_phones(labels.NETWORK))
        self._phone = Client(url, forwarded_from=self.machine.forwarded)
        expect("the page", self._phone.status, 200)
        expect("the game on it", "Player 1" in json.dumps(self._phone.page()), True)

    def the_server_is_fenced_in_and_comes_back(self):
        server = re.search(r"pid=(\d+)", self._listeners())[1]
        as_server = (
            f"nsenter --target {server} --mount setpriv --reuid $(stat -c %u /proc/{server})"
        )
        files = "/dev/null /dev/video3 /var/lib/ship-captain-crew/journal.sqlite"
        seen = self.machine.agent("run", f"{as_server} ls {files}")[1]
        expect("what the server can see", seen.split(), ["/dev/null"])
        self._new_address(lambda: self.machine.run(f"kill -KILL {server}"))
        expect("the page again", bool(self._phone.page()["blocks"]), True)
        self._expect_no_crash()

    def a_phone_on_the_hotspot_reaches_only_the_page(self):
        player, script = self.player, "/checkout/tests/boot/guest/phone.sh"
        self.machine.run(f"{script} arrive")
        url = self._new_address(lambda: self._set_phones(labels.HOTSPOT))
        self._open_service()
        player.choose(labels.PHONES)
        player.choose(labels.LANDLORDS_CODE)
        name, password = re.match(labels.WIFI, player.awaits(labels.WIFI).words).groups()
        player.press_for(labels.OK)
        reached = self.machine.run(f"{script} join {name} {password} {url}")
        expect("what a phone reaches", reached.split(), ["page", "unfenced:", "ssh", "uplink"])
        self._set_phones(labels.OFF)
        player.until("the hotspot to go", lambda: not self._is_active("shipcrew-hotspot"))
        player.until("the port to close", lambda: ":8654" not in self._listeners())

    def the_commands_use_the_tables_data(self):
        self.machine.run("cd /home/maker && echo Zelda >list && shipcrew players --import list")
        stored = self.machine.run("grep -rl Zelda /var/lib/ship-captain-crew | xargs stat -c %U")
        expect("who owns the new name", set(stored.split()), {"shipcrew"})
        expect("the regulars", "Zelda" in self.machine.run("shipcrew players"), True)
        self.machine.run("shipcrew league")
        self.player.wait(0)
        self.player.awaits(labels.WAITING_GAME)

    def doctor_finds_no_fault(self):
        _, report, errors = self.machine.agent("run", "shipcrew doctor --json")
        findings = {line["check"]: line for line in map(json.loads, report.splitlines())}
        expect(f"faults{errors}", [line for line in findings.values() if not line["ok"]], [])
        expect("the camera's dice", findings["camera"]["found"].startswith("it sees"), True)
        expect("advice on sound", findings["sound"]["fix"], None)
        self.player.wait(0)
        self.player.awaits(labels.WAITING_GAME)

    def a_keyboard_gets_a_shell(self):
        player = self.player
        player.type("ctrl+alt+f2")
        self._awaits_on_console("login:")
        player.type(*"maker", "ret")
        self._awaits_on_console("$ ")
        player.type(*"tty", "ret")
        self._awaits_on_console("/dev/tty1")
        expect("the kiosk on the screen", self._shows_kiosk(), False)
        self.machine.run("systemctl start shipcrew")
        player.until("the kiosk again", self._shows_kiosk)

    def the_watchdog_restarts_a_hung_kiosk(self):
        self.machine.run("systemctl kill --kill-whom=main --signal=STOP shipcrew")
        self.player.until("a time-out", lambda: "Watchdog timeout" in self.log(), 40)
        self.player.until("a blank screen", lambda: not self.player.texts)
        self.player.awaits(labels.WAITING_GAME)

    def webcam_controls_reach_the_kernel(self):
        python = "/opt/shipcrew/current/bin/python"
        self.machine.run(f"{python} /checkout/tests/boot/guest/try_controls.py")

    def it_shuts_down(self):
        player = self.player
        player.press_for(labels.CARRY_ON)
        self._open_service()
        player.choose(labels.UPKEEP)
        player.choose(labels.SHUT_DOWN)
        self._switched_off_at = int(self.machine.run("date +%s"))
        button = player.awaits(labels.YES, on_button=True).button
        self.machine.agent("hold_in_background", BUTTON_PINS[button], HOLD_SECONDS)
        self.machine.wait_for_power_off()

    def a_masked_kiosk_leaves_a_login_prompt(self):
        self.machine.cut_power()
        self._switch_on("systemd.mask=shipcrew.service", "2001-01-01")
        self._awaits_on_console("login:")

    def the_time_outlasts_a_flat_clock_battery(self):
        lost = self._switched_off_at - int(self.machine.run("date +%s"))
        expect("seconds lost", max(lost, 0), 0)

    def doctor_names_a_missing_graphics_library(self):
        self.machine.run("rm /usr/lib/*/libEGL.so*")
        report = map(
            json.loads, self.machine.agent("run", "shipcrew doctor --json")[1].splitlines()
        )
        display = next(line for line in report if line["check"] == "display")
        expect(f"the advice in {display}", "apt install libegl1" in (display["fix"] or ""), True)
