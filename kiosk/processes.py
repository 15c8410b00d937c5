"""Starts the kiosk's child processes."""

import signal
from collections.abc import Callable
from multiprocessing import get_context
from multiprocessing.process import BaseProcess

SPAWN = get_context("spawn")
"""A fresh Python, because a fork would copy SDL's and the journal's threads in mid-step."""


def start_child(target: Callable[..., None], *arguments: object) -> BaseProcess:
    """Ctrl-C reaches every process in the terminal, but only the parent should act on it.

    The child inherits "ignore", so it is safe even while it loads. Call this on the main thread.
    """
    child = SPAWN.Process(target=target, args=arguments, daemon=True)
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        child.start()
    finally:
        signal.signal(signal.SIGINT, usual)
    return child
