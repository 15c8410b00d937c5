"""Solves on the caller's thread, so that a test never waits for the solver's process."""

from kiosk.odds.adviser import _solver_for
from kiosk.odds.review import review
from kiosk.rules.game import Game


class InlineAdviser:
    def __init__(self):
        self._solver = self._latest = None

    def answer(self, request):
        if not self._latest or self._latest[0] != request:
            solver = self._solver = _solver_for(request, self._solver)
            found = review(solver, request) if isinstance(request, Game) else solver.advise(request)
            self._latest = request, found
        return self._latest[1]

    def close(self):
        pass
