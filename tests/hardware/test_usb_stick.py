import os

import pytest

from hardware import machine
from hardware.machine import Machine, MachineError
from tests.hardware.fake_linux import write

WAITING = "systemd-1 /media/shipcrew autofs rw,relatime 0 0\n"
MOUNTED = "/dev/sda1 /media/shipcrew vfat rw,nosuid 0 0\n"


@pytest.fixture
def pauses(tmp_path, monkeypatch):
    """A mounted stick, which systemd unmounts at the eighth pause unless a file is named busy."""
    (stick := tmp_path / "media/shipcrew").mkdir(parents=True)
    write(tmp_path, {"proc/self/mounts": WAITING + MOUNTED})
    taken = []

    def pause(seconds):
        taken.append(seconds)
        if len(taken) == 8 and not (stick / "busy").exists():
            write(tmp_path, {"proc/self/mounts": WAITING})

    monkeypatch.setattr(machine.time, "sleep", pause)
    monkeypatch.setattr(os.path, "ismount", lambda place: place == stick)
    monkeypatch.setattr(os, "sync", lambda: None, raising=False)
    return taken


def test_leaving_waits_until_the_stick_is_unmounted(tmp_path, pauses):
    with Machine(tmp_path).usb_stick() as stick:
        assert (stick, pauses) == (tmp_path / "media/shipcrew", [])
    assert len(pauses) == 8


def test_a_job_that_fails_keeps_its_cause_and_still_waits(tmp_path, pauses):
    with pytest.raises(OSError, match="full"), Machine(tmp_path).usb_stick():
        raise OSError("full")
    assert len(pauses) == 8


def test_a_stick_that_stays_mounted_is_not_called_safe(tmp_path, pauses):
    with pytest.raises(MachineError, match="STICK_IN_USE"), Machine(tmp_path).usb_stick() as stick:
        (stick / "busy").touch()


def test_a_desktops_stick_is_left_to_its_owner(tmp_path, pauses):
    write(tmp_path, {"proc/self/mounts": MOUNTED})
    with Machine(tmp_path).usb_stick():
        pass
    assert (pauses, Machine(tmp_path).ejects_sticks) == ([], False)


def test_a_read_only_stick_is_named(tmp_path, pauses, monkeypatch):
    monkeypatch.setattr(os, "access", lambda place, mode: mode == os.R_OK)
    with pytest.raises(MachineError, match="STICK_READ_ONLY"), Machine(tmp_path).usb_stick():
        pass
