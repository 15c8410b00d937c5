"""Speaks the calls, and reads the menus aloud. What is new cuts off what is old."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path

from kiosk.rules.state import State
from kiosk.settings.declaration import CallerMode
from kiosk.table.announcements import (
    Announcement,
    Changed,
    DiceWanted,
    Refused,
    Reviewed,
    Taught,
    Thrown,
    Witnessed,
)
from kiosk.table.view import View
from kiosk.ui.legend import Legend
from kiosk.ui.screen import Screen
from kiosk.ui.sound import Speaker
from kiosk.voice.aloud import calls_for
from kiosk.voice.calls import Commentary
from kiosk.voice.recordings import Recordings


class Caller:
    def __init__(self, speaker: Speaker, view: View, own_folder: Path | None) -> None:
        self._speaker, self._folder, self._language = speaker, own_folder, view.settings.language
        self.recordings = Recordings(self._language, own_folder)
        self._batch: list[Announcement] = []
        self._waiting = deque[str]()
        self._last_called: State | None = view.state if view.evening.game else None
        self._screen: Screen | None = None
        self._words: tuple[str, ...] = ()
        self._buttons: tuple[object, ...] = ()
        self._has_just_called = False

    def hear(self, announcement: Announcement) -> None:
        match announcement:
            # The computer does not wait for the caller, so its throws cut in only as they land.
            case Thrown(roll, state) if state.players[roll.seat].is_person:
                self._start(())
        if not isinstance(
            announcement, Changed | DiceWanted | Refused | Reviewed | Taught | Witnessed
        ):
            self._batch.append(announcement)

    def _start(self, calls: Iterable[str]) -> None:
        self._speaker.hush()
        self._waiting.clear()
        self._add(calls)

    def _add(self, calls: Iterable[str]) -> None:
        self._waiting += calls

    def call(self, view: View) -> None:
        """Call it only once the screen has caught up, so that nothing gives a throw away."""
        batch, self._batch, mode = self._batch, [], view.settings.caller
        if not batch:
            return
        phrases = list(Commentary(view, self._last_called, self.recordings).phrases(batch))
        self._last_called = view.state if view.evening.game else None
        if phrases and mode is not CallerMode.NONE:
            wanted = (
                one for one in phrases if one.is_highlight or mode is not CallerMode.HIGHLIGHTS
            )
            self._start(call for phrase in wanted for call in phrase.calls)
            self._has_just_called = True

    def read_screen(self, screen: Screen, legend: Legend) -> None:
        """Whatever is new on it: its title, what the cursor is on, and what the buttons do."""
        words = screen.aloud
        buttons = tuple((one.button, one.words) for one in legend if one.lit)
        is_new, has_moved = screen is not self._screen, words != self._words
        texts = [screen.title] * is_new + list(words) * (is_new or has_moved)
        calls = [call for text in texts for call in self._calls_for(text)]
        if is_new or (buttons != self._buttons and not words):
            for button, label in buttons:
                calls += (f"button-{button}", *self._calls_for(label))
        self._screen, self._words, self._buttons = screen, words, buttons
        cuts_in = (is_new or has_moved) and not self._has_just_called
        self._has_just_called = False
        self._start(calls) if cuts_in else self._add(calls)

    def _calls_for(self, text: str) -> Iterable[str]:
        return calls_for(text, self.recordings.language, self.recordings)

    def speak(self, view: View) -> None:
        """One recording is decoded at a time, so that the screen never waits for a whole call."""
        if view.settings.language is not self._language:
            self.recordings.close()
            self._language = view.settings.language
            self.recordings = Recordings(self._language, self._folder)
        if not (view.settings.volume and self._speaker.device):
            self._waiting.clear()
        if self._waiting and self._speaker.can_take_speech:
            if recording := self.recordings.next_wording(self._waiting.popleft()):
                self._speaker.say(recording, view.settings.volume)
        elif self.recordings.unchecked and self._speaker.device:
            file = self.recordings.unchecked[-1]
            self.recordings.note_check(file, self._speaker.can_play(file))

    def close(self) -> None:
        self.recordings.close()
