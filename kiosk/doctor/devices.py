"""The camera, buttons, screen and sound, and the Pi itself."""

import time
from contextlib import closing
from ctypes.util import find_library
from functools import partial
from statistics import median

import numpy as np
import pygame

from hardware.buttons import Button, Panel, PinError, pi_pins
from hardware.cameras import open_camera
from hardware.faults import Fault
from hardware.machine import Machine, MachineError
from hardware.sound_cards import SoundOutput
from kiosk.doctor import Finding, fault
from kiosk.rules.evening import DiceChoice
from kiosk.sensing.process import ProcessSensor
from kiosk.sensing.sensor import Aim, CameraFault, CameraProblem, Inspect
from kiosk.settings.values import Settings
from kiosk.text.camera import BLINDNESS, explain_camera_problem
from kiosk.text.errors import explain
from kiosk.text.view_check import advice_on
from kiosk.text.words import listed, spaced
from kiosk.ui.display import NoDisplayError, display_size
from kiosk.ui.sound import Speaker
from kiosk.ui.window import Window
from vision.reader import Reader
from vision.simulator.pubs import Pub
from vision.tracker.outline import Outline
from vision.view_check import Aspect, Grade, ViewReport

_LOOKING_SECONDS = 6.0
_SLOW_MILLISECONDS, _HOT_CELSIUS = 250, 75
_LOW_VOLTAGE, _THROTTLED = 1 | 1 << 16, 1 << 2 | 1 << 18  # now, or earlier


def _camera_problem(problem: CameraProblem, settings: Settings) -> Finding:
    found = explain_camera_problem(problem)
    if problem.fault is not CameraFault.ABSENT:
        fix = "Stop any other program that uses it, check its cable, or run the installer again."
        return fault("camera", found, fix)
    fix = "For real dice, plug a camera in. Seat a ribbon cable only with the power off."
    return Finding(
        "camera", found, fix, settings.dice is DiceChoice.AUTO and settings.camera == "auto"
    )


def _view_finding(report: ViewReport) -> Finding:
    found = ", ".join(f"{aspect} {each.grade.name.lower()}" for aspect, each in report.items())
    advice = advice_on(report)
    if Aspect.SIZE not in report:
        advice.append("Put five dice in the tray to have their size, focus and tilt graded too.")
    is_usable = all(each.grade is not Grade.POOR for each in report.values())
    return Finding("view", found, " ".join(advice) or None, is_usable)


def check_camera(settings: Settings) -> list[Finding]:
    if not settings.dice.uses_camera or settings.camera == "simulated":
        return [Finding("camera", "none is used with these settings")]
    opener = partial(open_camera, settings.camera, settings.mains)
    tray, report, deadline = None, None, float("inf")
    with closing(ProcessSensor(opener, retry=False)) as sensor:
        sensor.send(Aim(Outline.parse(settings.tray)))
        sensor.send(Inspect(True))
        while not sensor.problem and (now := time.monotonic()) < deadline:
            for sight in sensor.poll(now):
                tray, deadline = sight.tray, min(deadline, now + _LOOKING_SECONDS)
                report = sight.view_report
            time.sleep(0.02)
        if sensor.problem and not tray:
            return [_camera_problem(sensor.problem, settings)]
    assert tray
    view = [_view_finding(report)] if report else []
    if tray.blind:
        return [fault("camera", tray.blind, " ".join(BLINDNESS[tray.blind])), *view]
    faces = spaced(tuple(die.face for die in tray.in_picture))
    return [Finding("camera", f"it sees {faces or 'an empty tray'}"), *view]


def check_reader() -> Finding:
    pub, reader, times = Pub(np.random.default_rng(1), 960, 720), Reader(), []
    image = pub.throw().image
    for _ in range(7):
        started = time.perf_counter()
        reader.read(image, pub.die_size)
        times.append((time.perf_counter() - started) * 1000)
    found = f"{median(times):.0f} ms for five dice at 960x720"
    slow = median(times) > _SLOW_MILLISECONDS
    return Finding(
        "reader",
        found,
        "Throws will be slow to show. Check the power and the heat." if slow else None,
    )


def check_buttons(settings: Settings, machine: Machine) -> Finding:
    try:
        if not (factory := pi_pins()):
            if machine.is_pi:
                raise PinError(Fault.NO_LGPIO)
            return Finding("buttons", "no GPIO here; Space, Enter and Backspace stand in")
        with (
            closing(factory),
            closing(Panel(factory, {b: settings.pins_of(b) for b in Button}, print)) as panel,
        ):
            held = [button.name for button in panel.held]
    except PinError as error:
        return fault(
            "buttons",
            explain(error),
            "Stop any other program that uses the pins, or run the installer again.",
        )
    if held:
        return fault(
            "buttons",
            f"{listed(held)} held down",
            "Free the button, and wire its normally open contact.",
        )
    return Finding("buttons", "all six pins are free, and no button is stuck")


def _lacks_graphics_libraries(complaint: str) -> bool:
    """Without GBM, SDL says the same as it does with no monitor."""
    return "EGL" in complaint or ("kmsdrm" in complaint.lower() and not find_library("gbm"))


def check_display() -> Finding:
    try:
        size = display_size()
        Window(fullscreen=pygame.display.get_driver().lower() == "kmsdrm").close()
    except NoDisplayError as error:
        fix = "Switch the monitor on, and stop any desktop or kiosk that is using it."
        if _lacks_graphics_libraries(str(error)):
            fix = "Install the graphics libraries: sudo apt install libegl1 libgbm1 libgles2"
        return fault("display", str(error), fix)
    return Finding("display", "{}x{}".format(*size))


def check_sound(wanted: SoundOutput) -> Finding:
    with closing(Speaker()) as speaker:
        speaker.connect(wanted)
        if speaker.problem is None:
            return Finding("sound", f"{speaker.device} is open")
        fix = "For sound, use a monitor with speakers, or plug in a USB speaker."
        return Finding("sound", f"no sound device opens ({speaker.problem})", fix)


def check_clock(machine: Machine) -> Finding:
    fix = "Fit a clock battery and set the time; until then, tonight's records run from switch-on."
    trusted = machine.clock_is_trusted(time.monotonic())
    return Finding("clock", f"{machine.now():%Y-%m-%d %H:%M}", None if trusted else fix)


def check_power_and_heat(machine: Machine) -> list[Finding]:
    celsius, bits, power = machine.celsius(), 0, Finding("power", "only a Pi reports under-voltage")
    try:
        if machine.is_pi:
            bits, power = (
                machine.throttle_bits(),
                Finding("power", "no under-voltage since switch-on"),
            )
    except MachineError as error:
        power = Finding("power", explain(error), "Install Raspberry Pi OS's vcgencmd to check it.")
    if bits & _LOW_VOLTAGE:
        power = fault(
            "power",
            f"under-voltage {'now' if bits & 1 else 'earlier'}",
            "Use the official power supply.",
        )
    found = "no reading" if celsius is None else f"{celsius:.0f} °C"
    if bits & _THROTTLED and not bits & _LOW_VOLTAGE:
        found += ", and it has been throttled"
    elif not (machine.is_pi and (celsius or 0) >= _HOT_CELSIUS):
        return [power, Finding("heat", found)]
    return [power, fault("heat", found, "Fit a fan, and let air into the cabinet.")]
