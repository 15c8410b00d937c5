"""Where a Linux machine could play its sound."""

import os
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class SoundOutput(StrEnum):
    AUTO = "auto"
    HDMI = "hdmi"
    SOCKET = "socket"


class Output(NamedTuple):
    device: str
    """ALSA's name for it. Unlike `hw`, `sysdefault` converts the sound, as a Pi's HDMI needs."""
    plugging: str = ""
    """Changes when it is plugged in again, after which it must be opened again."""


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""


def sound_outputs(wanted: SoundOutput, root: Path = Path("/")) -> list[Output]:
    """Those wanted first; then USB, a Pi's HDMI, ALSA's default, and any other card.

    HDMI and a headphone socket both open with no speaker behind them, so only an ear can choose.
    """
    monitors = " ".join(map(_text, sorted(root.glob("sys/class/drm/*HDMI*/status"))))
    playable = (path for path in root.glob("dev/snd/pcmC*D*p") if os.access(path, os.W_OK))
    usb, hdmi, others = list[Output](), list[Output](), list[Output]()
    for number in sorted({int(path.name[4:].partition("D")[0]) for path in playable}):
        card = root / f"proc/asound/card{number}"
        name, usb_address = _text(card / "id"), _text(card / "usbbus")
        device = f"sysdefault:CARD={name or number}"
        if usb_address:
            usb.append(Output(device, usb_address))
        elif name.startswith("vc4hdmi"):
            hdmi.append(Output(device, monitors))
        else:
            others.append(Output(device))
    first = {SoundOutput.HDMI: hdmi, SoundOutput.SOCKET: others}.get(wanted, [])
    chosen_default = [Output("default")] * (root / "etc/asound.conf").exists()
    return list(dict.fromkeys([*first, *usb, *chosen_default, *hdmi, Output("default"), *others]))
