"""A game as lines of output: sentences for people, or JSON for programs."""

import json

import click

from kiosk.narration import explain_result, explain_roll, explain_score, spaced
from kiosk.referee import Ask
from kiosk.rules.game import Roll, Step
from kiosk.rules.state import State


class Transcript:
    def __init__(self, as_json: bool) -> None:
        self.time: float | None = None
        """The video time to stamp on each event, where there is a video."""
        self._as_json = as_json

    def _say(self, event: str, words: str, **fields: object) -> None:
        stamp = {} if self.time is None else {"t": round(self.time, 3)}
        if self._as_json:
            click.echo(json.dumps({"event": event, **stamp, **fields}))
        else:
            click.echo(words if self.time is None else f"{self.time:6.1f} s  {words}")

    def step(self, step: Step) -> None:
        state = step.after
        for outcome in step.outcomes():
            seat = outcome.seat + 1
            if isinstance(outcome, Roll):
                thrown = tuple(sorted(outcome.throw.faces))
                who = f"Round {outcome.round + 1}, {state.players[outcome.seat].name}"
                words = f"{who}: {spaced(thrown):9}  {explain_roll(outcome)}"
                self._say("roll", words, seat=seat, thrown=thrown)
            else:
                self._say("turn", explain_score(outcome, state), seat=seat, score=outcome.points)

    def ask(self, ask: Ask) -> None:
        self._say("ask", ask.message, problem=ask.problem, why=ask.why)

    def end(self, state: State) -> None:
        self.time = None
        totals = ", ".join(
            f"{p.name} {n}" for p, n in zip(state.players, state.totals, strict=True)
        )
        verdict = explain_result(state) if state.finished else "The game is not over."
        if state.cargo_waiting:
            verdict += f" A cargo of {state.turn.score} is waiting, and is not scored."
        winners = [seat + 1 for seat in state.winners]
        words = f"Totals: {totals}. {verdict}"
        self._say("end", words, over=state.over, totals=state.totals, winners=winners)
