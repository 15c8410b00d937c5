"""Whatever goes wrong, in any process or thread, is written in kiosk.log."""

import logging
import os
import sys
import threading
from concurrent.futures import ProcessPoolExecutor

import pytest

from kiosk.app import start
from kiosk.log_file import LOG_BYTES, LoggedThreadPool, keep_log, log_initializer
from kiosk.processes import SPAWN, start_child


@pytest.fixture
def logged(tmp_path):
    return lambda: (tmp_path / "kiosk.log").read_text("utf-8")


def test_an_exception_that_ends_the_kiosk(shipcrew, monkeypatch, tmp_path, logged):
    monkeypatch.setattr(start, "build_kiosk", lambda *given: int("spilt beer"))
    with pytest.raises(ValueError, match="spilt beer"):
        shipcrew("--data", tmp_path)
    assert "Traceback" in logged()
    assert logged().endswith("'spilt beer'\n")


def test_an_exception_in_a_thread_a_pool_or_a_finaliser(monkeypatch, tmp_path, logged):
    class Leaky:
        def __del__(self):
            int("finaliser")

    passed_on = []
    monkeypatch.setattr(threading, "excepthook", passed_on.append)
    monkeypatch.setattr(sys, "unraisablehook", passed_on.append)
    with keep_log(tmp_path), LoggedThreadPool(1) as pool:
        (thread := threading.Thread(target=int, args=["thread"])).start()
        thread.join()
        Leaky()
        pool.submit(int, "pool")
    causes = [line.split()[-1] for line in logged().splitlines() if line.startswith("ValueError")]
    assert (causes, len(passed_on)) == (["'thread'", "'finaliser'", "'pool'"], 2)


def test_an_exception_in_a_child_process(tmp_path, logged):
    with keep_log(tmp_path):
        start_child("camera", int, "spilt beer").join(60)
    assert "camera: MainThread: uncaught exception" in logged()
    assert logged().endswith("'spilt beer'\n")


def test_a_crash_in_a_pool_s_process(tmp_path, monkeypatch, logged):
    monkeypatch.chdir(tmp_path)  # where a core dump would go
    with keep_log(tmp_path), ProcessPoolExecutor(1, SPAWN, log_initializer()) as pool:
        assert pool.submit(os.abort).exception(60)
    assert "Fatal Python error: Aborted" in logged()


def test_the_log_is_capped_and_keeps_the_latest(tmp_path, logged):
    with keep_log(tmp_path):
        for number in range(130):
            logging.warning("spilt %s%d", "bière " * 2000, number)
    assert LOG_BYTES < sum(log.stat().st_size for log in tmp_path.iterdir()) <= 2 * LOG_BYTES
    assert logged().endswith("bière 129\n")
