"""Setting the volume and the speaker by ear."""

from collections.abc import Hashable
from functools import partial

from pygame import FRect

from hardware.buttons import Button
from hardware.sound_cards import SoundOutput
from kiosk.settings.declaration import SETTINGS
from kiosk.text.choices import value_in_words
from kiosk.text.language import tr
from kiosk.text.notices import NO_SOUND
from kiosk.text.settings import label, meaning
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, columns, cut_top
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.switches import Arrow
from kiosk.ui.theme import BRASS, MIST, RAISED
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import group

_LOUDEST = len(SETTINGS["volume"].choices) - 1


def _in_words(volume: int) -> str:
    return tr("{volume} of {loudest}", volume=volume, loudest=_LOUDEST) if volume else tr("Mute")


class VolumeControl(Screen):
    """The two ends join up, so that no level is more than five steps from another."""

    def __init__(self, context: ServiceContext) -> None:
        self.title, self._context = tr("Volume"), context

    @property
    def _volume(self) -> int:
        return self._context.settings.volume

    @property
    def position(self) -> Hashable:
        return self._volume

    def _set(self, volume: int, now: float) -> None:
        self._context.controls.change_setting("volume", volume, now)
        self._context.controls.play_sample("bank", volume)

    def actions(self, now: float) -> Actions:
        volume = self._volume
        louder = Action(tr("Louder"), partial(self._set, volume + 1), repeats=True)
        quieter = Action(tr("Quieter"), partial(self._set, volume - 1), repeats=True)
        loudest = Action(tr("Loudest"), partial(self._set, _LOUDEST), once=True)
        mute = Action(tr("Mute"), partial(self._set, 0), once=True)
        return {
            Button.ROLL: Action(tr("Done"), self._context.screens.back.run),
            Button.STAND: louder if volume < _LOUDEST else mute,
            Button.FIX: quieter if volume else loudest,
        }

    def move(self, arrow: Arrow, now: float) -> None:
        across, down = arrow.value
        self._set(min(max(self._volume + across - down, 0), _LOUDEST), now)

    def draw(self, page: Page, now: float) -> None:
        painter, area = page.painter, page.panel(self.title)
        words, bars = cut_top(
            centred(area.center, min(area.width, 900), min(area.height, 480)), 100
        )
        painter.text(_in_words(self._volume), words, 72, heavy=True)
        for level, column in enumerate(columns(bars, _LOUDEST + 1, 10)):
            room, number = cut_top(column, column.height - 48)
            height = 8 + (room.height - 8) * level / _LOUDEST
            bar = FRect(room.x, room.bottom - height, room.width, height)
            painter.box(bar, BRASS if level <= self._volume else RAISED, 4)
            painter.text(str(level), number, 32, BRASS if level == self._volume else MIST)
            page.spots.append((column, Action(str(level), partial(self._set, level))))
        has_speaker = self._context.controls.has_speaker
        page.say(tr("Yellow is louder, and red is quieter.") if has_speaker else tr(NO_SOUND))


def volume_item(context: ServiceContext) -> Item:
    return Item(
        tr("Volume"),
        tr("Louder, quieter or mute.") if context.controls.has_speaker else tr(NO_SOUND),
        lambda now: context.screens.push(VolumeControl(context)),
        _in_words(context.settings.volume),
    )


def speaker_item(context: ServiceContext) -> Item:
    """Its list stays open, so that each can be tried until one is heard."""

    def try_out(output: SoundOutput, now: float) -> None:
        context.controls.change_setting("speaker", output, now)
        context.controls.play_sample("win", context.settings.volume or _LOUDEST // 2)

    def items() -> list[Item]:
        return [
            Item(
                value_in_words("speaker", output),
                meaning("speaker", output),
                partial(try_out, output),
                tr("In use") * (output is context.settings.speaker),
                verb=tr("Try it"),
            )
            for output in SoundOutput
        ]

    hint = tr("No sound? Try each until you hear a tune.")
    return group(context.screens, label("speaker"), items, hint)
