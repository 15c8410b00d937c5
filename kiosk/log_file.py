"""`kiosk.log`, where every process writes its warnings, uncaught exceptions and crashes."""

import faulthandler
import logging
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TextIO, TypeVar

LOG_BYTES = 500_000
"""The most in `kiosk.log`, and again in the older `kiosk.log.1`."""
_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")
_until_exit = ExitStack()


class _LogFile(logging.Handler):
    """When full, it is copied and emptied. Renamed, it would be lost to the other processes."""

    def __init__(self, path: Path, stream: TextIO) -> None:
        super().__init__()
        self.path, self._stream = path, stream
        self.setFormatter(logging.Formatter("%(asctime)s %(processName)s: %(message)s"))
        self._make_room(0)  # reports of crashes are written past this class, and must not pile up

    def _make_room(self, wanted: int) -> None:
        with suppress(OSError):
            if os.fstat(self._stream.fileno()).st_size + wanted > LOG_BYTES:
                with suppress(OSError):
                    shutil.copyfile(self.path, f"{self.path}.1")
                os.ftruncate(self._stream.fileno(), 0)

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Exception):  # a full disk has its own notice
            line = f"{self.format(record)}\n".encode(errors="backslashreplace")
            self._make_room(len(line))
            os.write(self._stream.fileno(), line)


def _open_logs() -> list[_LogFile]:
    return [each for each in logging.getLogger().handlers if isinstance(each, _LogFile)]


def log_uncaught(error: BaseException | None) -> None:
    """To the file alone, as Python itself prints it on standard error."""
    if isinstance(error, Exception):  # so not Ctrl-C, nor a request to exit
        message = f"{threading.current_thread().name}: uncaught exception"
        details = {"msg": message, "exc_info": (type(error), error, error.__traceback__)}
        for log in _open_logs():
            log.handle(logging.makeLogRecord(details))


def _log_before(module: object, hook: str, undo: ExitStack) -> None:
    """For the hooks to which Python gives an exception that has nowhere to be raised."""
    usual = getattr(module, hook)

    def logged(details: Any) -> None:
        log_uncaught(details.exc_value)
        usual(details)

    setattr(module, hook, logged)
    undo.callback(setattr, module, hook, usual)


def _start(path: Path, undo: ExitStack) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = undo.enter_context(path.open("a"))
    except OSError:  # the table plays on without a log
        return
    logging.getLogger().addHandler(handler := _LogFile(path, stream))
    undo.callback(logging.getLogger().removeHandler, handler)
    _log_before(threading, "excepthook", undo)
    _log_before(sys, "unraisablehook", undo)
    if faulthandler.is_enabled():
        undo.callback(faulthandler.enable, 2)
    else:
        undo.callback(faulthandler.disable)
    faulthandler.enable(stream)  # for a crash in a C library, or an abort by systemd's watchdog


@contextmanager
def keep_log(data: Path) -> Iterator[None]:
    """For the kiosk's main process. An exception that leaves the block is logged on its way."""
    with ExitStack() as undo:
        _start(data.absolute() / "kiosk.log", undo)
        try:
            yield
        except Exception as error:
            log_uncaught(error)
            raise


def _join(paths: list[Path]) -> None:
    for path in paths:
        _start(path, _until_exit)


def log_initializer() -> Callable[[], None]:
    """A function that can be sent to a child process, which calls it to share this one's log."""
    return partial(_join, [log.path for log in _open_logs()])


def _log_failure(future: Future[Any]) -> None:
    if not future.cancelled():
        log_uncaught(future.exception())


class LoggedThreadPool(ThreadPoolExecutor):
    """A plain pool keeps a job's exception in its future, where nobody may ever look."""

    def submit(
        self, job: Callable[_Given, _Result], /, *args: _Given.args, **kwargs: _Given.kwargs
    ) -> Future[_Result]:
        future = super().submit(job, *args, **kwargs)
        future.add_done_callback(_log_failure)
        return future
