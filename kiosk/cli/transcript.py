"""A game as lines of output: sentences for people, or JSON for programs."""

import json
from dataclasses import asdict
from typing import Any

import click

from kiosk.narration.play import (
    explain_consequences,
    explain_drinks,
    explain_outcome,
    explain_result,
    name_of_leg,
)
from kiosk.narration.words import sentences, spaced
from kiosk.odds.advice import Review
from kiosk.odds.words import luck_in_words, waste_in_words
from kiosk.referee import Ask
from kiosk.rules import stakes
from kiosk.rules.game import Roll, Step
from kiosk.rules.state import Opening, State


def _tallies(state: State) -> dict[str, Any]:
    """What this game counts besides points."""
    rules, tallies = state.rules, dict[str, Any]()
    if rules.format == "best-of":
        tallies["rounds_won"] = state.contest.rounds_won
    if rules.stakes == "gold":
        tallies["gold"] = stakes.gold(state)[0]
    if rules.format == "pot":
        tallies |= {"pot": stakes.pot(state), "tokens": stakes.tokens(state)}
    if rules.stakes.endswith("buys"):
        tallies["drinks"] = stakes.drinks(state)
    return tallies


def _by_player(state: State, title: str, counts: tuple[int, ...]) -> str:
    each = ", ".join(f"{player.name} {n}" for player, n in zip(state.players, counts, strict=True))
    return f"{title.replace('_', ' ').capitalize()}: {each}."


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
            seat, words = outcome.seat + 1, explain_outcome(outcome, state)
            if isinstance(outcome, Opening):
                self._say("opening", words, seat=seat, thrown=[outcome.face], face=outcome.face)
            elif isinstance(outcome, Roll):
                thrown, name = tuple(sorted(outcome.throw.faces)), state.players[outcome.seat].name
                who = f"{name_of_leg(outcome.stage, outcome.round)}, {name}"
                self._say("roll", f"{who}: {spaced(thrown):9}  {words}", seat=seat, thrown=thrown)
            else:
                self._say("turn", words, seat=seat, score=outcome.points)
        if not self._as_json and (consequences := explain_consequences(step)):
            self._say("", consequences)

    def ask(self, ask: Ask) -> None:
        self._say("ask", ask.message, problem=ask.problem, why=ask.why)

    def review(self, state: State, review: Review) -> None:
        for seat, (player, merit) in enumerate(zip(state.players, review.merits, strict=True), 1):
            how = merit, review.exact, len(state.players) == 1
            words = f"{player.name}: luck {luck_in_words(*how)}; gave away {waste_in_words(*how)}."
            figures = {key: round(value, 6) for key, value in asdict(merit).items()}
            self._say("review", words, seat=seat, **figures, exact=review.exact)

    def end(self, state: State) -> None:
        self.time, tallies = None, _tallies(state)
        counts = {"totals": state.totals, **tallies}
        words = sentences(
            *(_by_player(state, k, n) for k, n in counts.items() if k not in ("pot", "drinks")),
            explain_result(state) if state.finished else "The game is not over.",
            explain_drinks(state),
            f"A cargo of {state.turn.score} is waiting, and is not scored." * state.cargo_waiting,
        )
        winners = [seat + 1 for seat in state.winners]
        self._say("end", words, over=state.over, totals=state.totals, winners=winners, **tallies)
