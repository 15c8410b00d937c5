"""The camera and the solver, as sources of inputs. Both follow what the view asks of them."""

from collections.abc import Callable
from typing import Protocol

from kiosk.odds.adviser import Adviser
from kiosk.sensing.sensor import Aim, HoldFilm, Inspect, Sensor, Teach
from kiosk.table.inbox import Inbox
from kiosk.table.inputs import Advised, CameraStatus, Cover
from kiosk.table.view import View
from vision.reader.learned import LearnedFaces
from vision.tracker.outline import Outline


class Hand(Protocol):
    @property
    def busy(self) -> bool: ...


class CameraFeed:
    def __init__(
        self, sensor: Sensor, hand: Hand | None = None, switch: Callable[[str], None] | None = None
    ) -> None:
        """`switch` is given the `camera` setting whenever that changes."""
        self._sensor, self._hand, self._switch = sensor, hand, switch
        self._tray, self._inspects, self._faces = "", False, LearnedFaces()
        self._choice: str | None = None
        self._film = HoldFilm(False)

    def _follow(self, view: View) -> None:
        tray = "" if view.cover is Cover.TRAY_MARKING else view.settings.tray
        if tray != self._tray:
            self._sensor.send(Aim(Outline.parse(tray)))
        if (inspects := view.cover is Cover.CAMERA_CHECK) != self._inspects:
            self._sensor.send(Inspect(inspects))
        if view.learned_faces != self._faces:
            self._sensor.send(Teach(view.learned_faces))
        if (film := HoldFilm(view.settings.clips, view.clips_wanted)) != self._film:
            self._sensor.send(film)
        if self._switch and self._choice not in (None, view.settings.camera):
            self._switch(view.settings.camera)
        self._tray, self._inspects, self._faces = tray, inspects, view.learned_faces
        self._choice, self._film = view.settings.camera, film

    def poll(self, inbox: Inbox, now: float) -> None:
        sensor, view = self._sensor, inbox.view
        self._follow(view)
        if view.camera_is_wanted:
            sights = sensor.poll(now)
        else:
            sights = []
            sensor.close()
        times = [now if sight.taken_at is None else min(sight.taken_at, now) for sight in sights]
        status = CameraStatus(sensor.working, sensor.problem, bool(self._hand and self._hand.busy))
        changed = status != view.camera.status
        # A camera starts working before its first sight, and fails after its last.
        if changed and status.working:
            inbox.put(status, min(times, default=now))
        for sight, at in zip(sights, times, strict=True):
            inbox.put(sight, at)
        if changed and not status.working:
            inbox.put(status, now)

    def close(self) -> None:
        self._sensor.close()


class AdviceFeed:
    def __init__(self, adviser: Adviser) -> None:
        self._adviser = adviser

    def poll(self, inbox: Inbox, now: float) -> None:
        view = inbox.view
        if (request := view.advice_request) is None:
            return
        answer = self._adviser.answer(request)
        if answer and not (view.advised and view.advised.answer is answer):
            inbox.put(Advised(request, answer), now)

    def close(self) -> None:
        self._adviser.close()
