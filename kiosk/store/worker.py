"""A thread that does jobs in order."""

import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue

log = logging.getLogger(__name__)

Job = Callable[[], object]


class Worker:
    """Unlike a thread pool's, its thread never keeps the program from ending."""

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._waiting: set[Job] = set()
        self._lock, self._stopped = threading.Lock(), False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> bool:
        """A job that is waiting already is not queued again. False once the worker is stopped."""
        with self._lock:
            if not self._stopped and job not in self._waiting:
                self._waiting.add(job)
                self._jobs.put(job)
            return not self._stopped

    def _run(self) -> None:
        while job := self._jobs.get():
            with self._lock:
                self._waiting.discard(job)
            try:
                job()
            except Exception:
                log.exception("a job of the %s thread failed", self._thread.name)

    def flush(self) -> None:
        done = threading.Event()
        if self.submit(done.set):
            done.wait()

    def stop(self, seconds: float) -> None:
        """Wait at most this long for the jobs already submitted."""
        with self._lock:
            self._stopped = True
            self._jobs.put(None)
        self._thread.join(seconds)
