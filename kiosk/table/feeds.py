"""The camera and the solver, as sources of inputs. Both follow what the view asks of them."""

from typing import Protocol

from kiosk.odds.adviser import Adviser
from kiosk.sensing.sensor import Aim, Sensor
from kiosk.table.inbox import Inbox
from kiosk.table.inputs import Advised, CameraStatus, Cover
from vision.tracker.outline import Outline


class Hand(Protocol):
    @property
    def busy(self) -> bool: ...


class CameraFeed:
    def __init__(self, sensor: Sensor, hand: Hand | None = None) -> None:
        self._sensor, self._hand = sensor, hand
        self._tray = ""

    def poll(self, inbox: Inbox, now: float) -> None:
        sensor, view = self._sensor, inbox.view
        tray = "" if view.cover is Cover.TRAY_MARKING else view.settings.tray
        if tray != self._tray:
            self._tray = tray
            sensor.send(Aim(Outline.parse(tray)))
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
