"""Where a Linux machine could play its sound."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Output(NamedTuple):
    device: str
    """ALSA's name for it. Unlike `hw`, `sysdefault` converts the sound, as a Pi's HDMI needs."""
    plugging: str = ""
    """Changes when it is plugged in again, after which it must be opened again."""


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""


def sound_outputs(root: Path = Path("/")) -> list[Output]:
    """The best first: USB, then a Pi's HDMI, then ALSA's default, then any other card.

    HDMI opens only if the monitor has speakers, whereas a headphone socket always does.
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
    if (root / "etc/asound.conf").exists():  # the builder has chosen the default
        return [*usb, Output("default"), *hdmi, *others]
    return [*usb, *hdmi, Output("default"), *others]
