"""A live camera in a child process, which can be killed and replaced when it fails or hangs."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from multiprocessing.process import BaseProcess
from queue import Empty, SimpleQueue
from typing import Any

from hardware.camera import Camera, CameraError, NoCameraError
from hardware.memory import release_spare_memory
from kiosk.processes import SPAWN, start_child, stop_child, tidy_up_when_stopped
from kiosk.sensing.inline import Eye
from kiosk.sensing.sensor import CameraCommand, CameraFault, CameraProblem, Sight

log = logging.getLogger(__name__)

STARTING_SECONDS = 30.0
SILENCE_SECONDS = 5.0
RETRY_SECONDS = 3.0
_SLOWEST_RETRY_SECONDS = 60.0  # each try starts a Python, which a table with no camera would feel
Message = Sight | CameraProblem
"""A problem is the last message."""


def _watch(open_camera: Callable[[], Camera], commands: list[CameraCommand], pipe: Any) -> None:
    tidy_up_when_stopped()  # a webcam would otherwise be left with our exposure and focus
    with suppress(ConnectionError, EOFError):  # the parent has gone
        try:
            with closing(open_camera()) as camera:
                _send_sights(camera, commands, pipe)
            pipe.send(CameraProblem(CameraFault.CLIP_ENDED))
        except CameraError as error:
            fault = CameraFault.ABSENT if isinstance(error, NoCameraError) else CameraFault.DEVICE
            pipe.send(CameraProblem(fault, error.cause))


def _send_sights(camera: Camera, commands: list[CameraCommand], pipe: Any) -> None:
    eye, was_busy = Eye(camera, keeps_pictures=True), True
    for command in commands:
        eye.obey(command)
    while frame := camera.read():
        taken_at = time.monotonic()
        while pipe.poll():
            eye.obey(pipe.recv())
        if sight := eye.look(frame):
            pipe.send(replace(sight, taken_at=taken_at))
            busy = sight.tray.hand or sight.tray.rolling or sight.picture is not None
            if was_busy and not busy:
                release_spare_memory()
            was_busy = busy


def _forward(outbox: SimpleQueue[CameraCommand | None], pipe: Any) -> None:
    """On a thread, so that a child that has hung cannot stall the screen."""
    with suppress(OSError):
        while command := outbox.get():
            pipe.send(command)


def _relay(pipe: Any, inbox: SimpleQueue[Message]) -> None:
    """On a thread, so that a child stuck halfway through a message cannot stall the screen."""
    with suppress(EOFError, OSError), pipe:
        while True:
            inbox.put(pipe.recv())
    inbox.put(CameraProblem(CameraFault.PROCESS_ENDED))


class ProcessSensor:
    def __init__(self, open_camera: Callable[[], Camera], retry: bool = True) -> None:
        """`open_camera` runs in the child, so it must be picklable."""
        self.working = False
        self.problem: CameraProblem | None = None
        self._open_camera, self._retry = open_camera, retry
        self._commands: dict[type, CameraCommand] = {}
        self._outbox: SimpleQueue[CameraCommand | None] = SimpleQueue()
        self._child: BaseProcess | None = None
        self._inbox: SimpleQueue[Message] = SimpleQueue()
        self._deadline = float("-inf")
        self._pause = RETRY_SECONDS

    def poll(self, now: float) -> list[Sight]:
        if self._child is None:
            if now >= self._deadline:
                self._start(now)
            return []
        sights = []
        with suppress(Empty):
            while isinstance(message := self._inbox.get_nowait(), Sight):
                sights.append(message)
                self.working, self.problem, self._deadline = True, None, now + SILENCE_SECONDS
                self._pause = RETRY_SECONDS
            self._fail(message, now)
        if self._child and now >= self._deadline:
            self._fail(CameraProblem(CameraFault.SILENT), now)
        return sights

    def _start(self, now: float) -> None:
        ours, theirs = SPAWN.Pipe()
        commands = list(self._commands.values())
        self._child = start_child("camera", _watch, self._open_camera, commands, theirs)
        theirs.close()
        self._inbox, self._outbox = SimpleQueue(), SimpleQueue()
        threading.Thread(target=_forward, args=(self._outbox, ours), daemon=True).start()
        threading.Thread(target=_relay, args=(ours, self._inbox), daemon=True).start()
        self._deadline = now + STARTING_SECONDS

    def _fail(self, problem: CameraProblem, now: float) -> None:
        if problem != self.problem:
            log.warning("no camera: %s %s", problem.fault.name, problem.cause or "")
        self.close()
        self.problem = problem
        self._deadline = now + (self._pause if self._retry else float("inf"))
        self._pause = min(self._pause * 2, _SLOWEST_RETRY_SECONDS)

    def switch_to(self, open_camera: Callable[[], Camera]) -> None:
        self.close()
        self._open_camera, self._pause = open_camera, RETRY_SECONDS

    def send(self, command: CameraCommand) -> None:
        self._commands[type(command)] = command
        if self._child:
            self._outbox.put(command)

    def close(self) -> None:
        if self._child:
            stop_child(self._child)
            self._outbox.put(None)
        self._child, self.working, self.problem = None, False, None
        self._deadline = float("-inf")
