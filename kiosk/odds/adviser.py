"""The solver as the table sees it: ask at any time, and get the answer once it is ready."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from queue import Empty
from typing import Any, Protocol

from kiosk.odds.advice import Advice, Question, Request, Review
from kiosk.odds.review import reviewing
from kiosk.odds.solver import Solver
from kiosk.processes import SPAWN, start_child
from kiosk.rules.game import Game
from kiosk.rules.options import Rules

log = logging.getLogger(__name__)

_MOST_STARTS = 5
_DONE = object()


class Adviser(Protocol):
    def answer(self, request: Request) -> Advice | Review | None: ...

    def close(self) -> None: ...


def _game_of(request: Request) -> tuple[Rules, int]:
    if isinstance(request, Game):
        return request.rules, len(request.state.players)
    return request.turn.rules, len(request.house)


def _solver_for(request: Request, solver: Solver | None) -> Solver:
    return solver if solver and solver.game == _game_of(request) else Solver(*_game_of(request))


def _serve(requests: Any, answers: Any) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    parent, solver, number = parent_process(), None, 0
    request: Request | None = None
    work: Iterator[None] | None = None

    def working(solver: Solver) -> Iterator[None]:
        # A newer question does not cut a solving short: it nearly always needs the same positions.
        while True:
            mine, asked = number, request
            if isinstance(asked, Game):
                answers.put((mine, (yield from reviewing(solver, asked))))
            elif asked:
                yield from solver.prepare(asked)
                answers.put((mine, solver.advise_at_once(asked)))
            if mine == number:
                return

    while parent and parent.is_alive():
        try:
            number, latest = requests.get(block=work is None, timeout=1)
        except Empty:
            if work and next(work, _DONE) is _DONE:
                work = None
            continue
        before, solver = solver, _solver_for(latest, solver)
        if solver is not before or work is None or isinstance(request, Game):
            work = working(solver)
        request = latest
        if isinstance(latest, Question) and requests.empty():
            answers.put((number, solver.advise_at_once(latest)))


class ProcessAdviser:
    """Solves in a child process, as a thread would take its turns from the screen's."""

    def __init__(self) -> None:
        self._child: BaseProcess | None = None
        self._starts = self._number = 0
        self._asked: Request | None = None
        self._answer: Advice | Review | None = None

    def answer(self, request: Request) -> Advice | Review | None:
        if not (self._child and self._child.is_alive()) and not self._start():
            return None
        if request != self._asked:
            self._number, self._asked, self._answer = self._number + 1, request, None
            self._requests.put((self._number, request))
        with suppress(Empty):
            while True:
                number, answer = self._answers.get_nowait()
                if number == self._number:
                    self._answer, self._starts = answer, 0
        return self._answer

    def _start(self) -> bool:
        if self._starts == _MOST_STARTS:
            return False
        if self._child:
            log.warning("the solver stopped, and is being started again")
        self.close()
        self._requests: Any = SPAWN.Queue()
        self._answers: Any = SPAWN.Queue()
        self._requests.cancel_join_thread()
        self._child = start_child("solver", _serve, self._requests, self._answers)
        self._starts += 1
        return True

    def close(self) -> None:
        if self._child:
            self._child.kill()
        self._child = self._asked = None
