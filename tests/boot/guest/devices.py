"""The far side of the guest kernel's GPIO chip, touch screen and camera."""

import fcntl
import itertools
import os
import struct
import subprocess
import threading
import time
from collections import deque
from pathlib import Path


class Pins:
    def __init__(self):
        subprocess.run(["modprobe", "--all", "device_tree", "gpio-sim"], check=True)
        chip = Path("/sys/kernel/config/gpio-sim/header")
        (chip / "bank").mkdir(parents=True)
        (chip / "bank/label").write_text("pinctrl-rp1")
        (chip / "bank/num_lines").write_text("54")
        (chip / "live").write_text("1")
        (self._lines,) = Path("/sys/devices/platform").glob("gpio-sim.*/gpiochip*")

    def press(self, pin, seconds):
        (self._lines / f"sim_gpio{pin}/pull").write_text("pull-down")
        time.sleep(seconds)
        (self._lines / f"sim_gpio{pin}/pull").write_text("pull-up")

    def is_high(self, pin):
        return (self._lines / f"sim_gpio{pin}/value").read_text().strip() == "1"


class TouchScreen:
    """QEMU's own tablet is a mouse. The numbers are from linux/uinput.h and input-event-codes.h."""

    SET_EVENT, SET_KEY, SET_AXIS, SET_PROPERTY = 0x40045564, 0x40045565, 0x40045567, 0x4004556E
    CREATE, KEY, ABSOLUTE, TOUCH, DIRECT = 0x5501, 1, 3, 0x14A, 1
    X, Y, SLOT, FINGER_X, FINGER_Y, FINGER = 0, 1, 0x2F, 0x35, 0x36, 0x39
    MOST = 4095

    def __init__(self):
        subprocess.run(["modprobe", "--all", "uinput", "evdev"], check=True)
        self._device, most = os.open("/dev/uinput", os.O_WRONLY), [0] * 64
        fcntl.ioctl(self._device, self.SET_EVENT, self.KEY)
        fcntl.ioctl(self._device, self.SET_EVENT, self.ABSOLUTE)
        fcntl.ioctl(self._device, self.SET_KEY, self.TOUCH)
        fcntl.ioctl(self._device, self.SET_PROPERTY, self.DIRECT)
        for axis in (self.X, self.Y, self.SLOT, self.FINGER_X, self.FINGER_Y, self.FINGER):
            fcntl.ioctl(self._device, self.SET_AXIS, axis)
            most[axis] = 4 if axis == self.SLOT else self.MOST
        os.write(self._device, struct.pack("80sH10x64i768x", b"Touch screen", 3, *most))
        fcntl.ioctl(self._device, self.CREATE)

    def _report(self, is_down, axes):
        events = [(self.ABSOLUTE, *axis) for axis in axes] + [(self.KEY, self.TOUCH, is_down)]
        for event in (*events, (0, 0, 0)):
            os.write(self._device, struct.pack("16xHHi", *event))

    def touch(self, x, y, seconds):
        x, y = round(x * self.MOST), round(y * self.MOST)
        place = (self.FINGER_X, x), (self.FINGER_Y, y), (self.X, x), (self.Y, y)
        self._report(True, [(self.FINGER, 1), *place])
        time.sleep(seconds)
        self._report(False, [(self.FINGER, -1)])


class Camera:
    """It sends JPEG frames, as a webcam does. Between films it repeats the last still ones."""

    SET_FORMAT, OUTPUT, PROGRESSIVE = 0xC0D05605, 2, 1  # from linux/videodev2.h
    STILL_FPS = 3  # at the full rate, emulating the watch over a still tray takes most of the run

    def __init__(self):
        self.waiting, self._stills, self._is_plugged_in = deque(), None, False

    def show(self, film, stills):
        self.waiting.extend(film)
        self._stills = itertools.cycle(stills)

    def plug_in(self, number, width, height, fps):
        subprocess.run(["modprobe", "v4l2loopback", f"video_nr={number}"], check=True)
        device = os.open(f"/dev/video{number}", os.O_RDWR)
        picture = width, height, b"MJPG", self.PROGRESSIVE, 0, width * height * 2
        fcntl.ioctl(device, self.SET_FORMAT, struct.pack("I4xII4sIII176x", self.OUTPUT, *picture))
        self._is_plugged_in = True
        threading.Thread(target=self._send, args=(device, fps), daemon=True).start()

    def _send(self, device, film_fps):
        while self._is_plugged_in:
            os.write(device, self.waiting.popleft() if self.waiting else next(self._stills))
            fps = film_fps if self.waiting else self.STILL_FPS
            time.sleep(1 / fps - time.monotonic() % (1 / fps))
        os.close(device)

    def unplug(self):
        """Frames stop at once, and the device goes as soon as the kiosk has let go of it."""
        self._is_plugged_in = False
        while subprocess.run(["rmmod", "v4l2loopback"], capture_output=True).returncode:
            time.sleep(0.5)
