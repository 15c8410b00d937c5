import os
from contextlib import closing
from functools import partial

import pygame
import pytest

from hardware.sound_cards import SoundOutput, sound_outputs
from kiosk.ui.sound import Speaker
from tests.driven_table import make_table
from tests.hardware.fake_linux import add_sound_card, write


@pytest.fixture
def pi_4(tmp_path):
    for number, name in enumerate(("Headphones", "vc4hdmi0", "vc4hdmi1")):
        add_sound_card(tmp_path, number, name)
    add_sound_card(tmp_path, 3, "Webcam", "001/003", plays=False)
    return tmp_path


@pytest.fixture
def working(monkeypatch):
    """The devices that open. The mixer behind them is SDL's dummy."""
    names, init = set(), pygame.mixer.init

    def open_device(*format, **options):
        if os.environ["AUDIODEV"].removeprefix("sysdefault:CARD=") not in names:
            raise pygame.error("Unknown error 524")
        init(*format, **options)

    monkeypatch.delenv("AUDIODEV", raising=False)
    monkeypatch.setattr(pygame.mixer, "init", open_device)
    return names


def test_sound_moves_to_a_usb_speaker_and_back_to_the_monitor(pi_4, working):
    working |= {"default", "Headphones", "vc4hdmi1", "Speaker"}
    with closing(Speaker(partial(sound_outputs, root=pi_4))) as speaker:
        speaker.connect(SoundOutput.AUTO)
        speaker.play("win", 5)
        speaker.connect(SoundOutput.AUTO)
        assert (speaker.device, pygame.mixer.get_busy()) == ("sysdefault:CARD=vc4hdmi1", True)
        add_sound_card(pi_4, 4, "Speaker", "001/004")
        speaker.connect(SoundOutput.AUTO)
        speaker.play("win", 5)
        assert (speaker.device, pygame.mixer.get_busy()) == ("sysdefault:CARD=Speaker", True)
        (pi_4 / "dev/snd/pcmC4D0p").unlink()
        speaker.connect(SoundOutput.AUTO)
        assert speaker.device == "sysdefault:CARD=vc4hdmi1"
    assert "AUDIODEV" not in os.environ


def test_plugging_the_same_speaker_or_monitor_in_again_is_a_change(pi_4):
    seen = []
    for address, monitor in (("1/4", "connected"), ("1/5", "connected"), ("1/5", "disconnected")):
        add_sound_card(pi_4, 4, "Speaker", address)
        write(pi_4, {"sys/class/drm/card1-HDMI-A-1/status": monitor})
        seen.append(tuple(sound_outputs(SoundOutput.AUTO, pi_4)))
    assert len(set(seen)) == 3


def test_a_builders_own_choice_is_kept(pi_4, working, monkeypatch):
    write(pi_4, {"etc/asound.conf": "defaults.pcm.card 0"})
    assert sound_outputs(SoundOutput.AUTO, pi_4)[0].device == "default"
    monkeypatch.setenv("AUDIODEV", "amplifier")
    working |= {"default", "amplifier"}
    with closing(Speaker(partial(sound_outputs, root=pi_4))) as speaker:
        speaker.connect(SoundOutput.AUTO)
        assert speaker.device == os.environ["AUDIODEV"] == "amplifier"


def test_the_cause_of_silence_is_logged_once(pi_4, working, caplog):
    with closing(Speaker(partial(sound_outputs, root=pi_4))) as speaker:
        speaker.connect(SoundOutput.AUTO)
        speaker.connect(SoundOutput.AUTO)
    assert caplog.messages == ["no sound: Unknown error 524"]


def test_the_landlord_tries_each_speaker_and_hears_a_tune_from_it(pi_4, working, make_rig):
    working |= {"default", "Headphones", "vc4hdmi0"}
    rig = make_rig(make_table())
    (speaker := rig.app.speaker)._list_outputs = partial(sound_outputs, root=pi_4)
    rig.open_service()
    rig.choose("Speaker")
    for words, card in (("The monitor", "vc4hdmi0"), ("Headphone socket", "Headphones")):
        rig.choose(words)
        assert (speaker.device, pygame.mixer.get_busy()) == (f"sysdefault:CARD={card}", True)
    assert rig.view.settings.speaker == "socket"
