"""Starts and stops the kiosk's child processes."""

import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing import get_context
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from kiosk.log_file import log_initializer, log_uncaught

SPAWN = get_context("spawn")
"""A fresh Python, because a fork would copy SDL's and the journal's threads in mid-step."""
_TIDYING_SECONDS = 1.0


def _run_logged(
    join_log: Callable[[], None], target: Callable[..., None], *arguments: object
) -> None:
    join_log()
    try:
        target(*arguments)
    except Exception as error:
        log_uncaught(error)
        raise


def start_child(name: str, target: Callable[..., None], *arguments: object) -> BaseProcess:
    """Ctrl-C reaches every process in the terminal, but only the parent should act on it.

    The child inherits "ignore", so it is safe even while it loads. Call this on the main thread.
    """
    given = log_initializer(), target, *arguments
    child = SPAWN.Process(target=_run_logged, name=name, args=given, daemon=True)
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        child.start()
    finally:
        signal.signal(signal.SIGINT, usual)
    return child


def tidy_up_when_stopped() -> None:
    """For a child to call, so that `stop_child` runs its `finally` blocks."""

    def leave(*details: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends one of its own
        sys.exit()

    signal.signal(signal.SIGTERM, leave)


def stop_child(child: BaseProcess) -> None:
    """It returns at once. A child that is stuck is killed after a moment."""

    def kill_if_stuck() -> None:
        if not wait([child.sentinel], _TIDYING_SECONDS):
            child.kill()

    child.terminate()  # multiprocessing reaps it at the next start, or at exit
    threading.Thread(target=kill_if_stuck).start()
