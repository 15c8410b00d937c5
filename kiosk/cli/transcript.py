"""A game as lines of output: sentences for people, or JSON for programs."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict
from enum import Enum
from typing import Any

import click

from kiosk.odds.advice import Review
from kiosk.rules import stakes
from kiosk.rules.events import Declare, EarlyFinish, Pass, Source, Stand, Throw
from kiosk.rules.game import Step
from kiosk.rules.options import Format, Stakes
from kiosk.rules.state import State
from kiosk.table.announcements import (
    Announcement,
    Asked,
    Marked,
    Played,
    Scored,
    Thrown,
    ThrownForFirst,
    Undone,
    Withdrawn,
)
from kiosk.text.camera import question
from kiosk.text.language import for_tr, in_english, tr
from kiosk.text.odds import luck_in_words, waste_in_words
from kiosk.text.play import (
    explain_consequences,
    explain_drinks,
    explain_outcome,
    explain_result,
    name_of_leg,
)
from kiosk.text.words import name_of, named, sentences, spaced

_TALLIES = {
    "totals": for_tr("Totals: {each}."),
    "rounds_won": for_tr("Rounds won: {each}."),
    "horses": for_tr("Horses: {each}."),
    "gold": for_tr("Gold: {each}."),
    "tokens": for_tr("Tokens: {each}."),
}


def code_of(member: Enum) -> str:
    return member.name.lower().replace("_", "-")


def _faces_of(throw: Throw) -> tuple[int, ...]:
    return () if throw.source is Source.REPORTED else tuple(sorted(throw.faces))


def _tallies(state: State) -> dict[str, Any]:
    """What this game counts besides points."""
    rules, tallies = state.rules, dict[str, Any]()
    if rules.format is Format.BEST_OF:
        tallies["rounds_won"] = state.contest.rounds_won
    if rules.at_stake is Stakes.GOLD:
        tallies["gold"] = stakes.gold(state)[0]
    if rules.format is Format.POT:
        tallies |= {"pot": stakes.pot(state), "tokens": stakes.tokens(state)}
    if rules.format is Format.WHO_BUYS:
        tallies |= {
            "safe": [seat + 1 for seat in state.contest.safe],
            "horses": state.contest.horses,
        }
    if rules.format is Format.WHO_BUYS or rules.stakes in (Stakes.LOW_BUYS, Stakes.ZERO_BUYS):
        tallies["drinks"] = stakes.drinks(state)
    return tallies


def _by_player(state: State, title: str, counts: tuple[int, ...]) -> str:
    each = ", ".join(
        f"{name_of(player)} {n}" for player, n in zip(state.players, counts, strict=True)
    )
    return tr(_TALLIES[title], each=each)


class Transcript:
    def __init__(
        self, as_json: bool, write: Callable[[str], object] = click.echo, filmed: bool = False
    ) -> None:
        """If `filmed`, its clock is the camera's, so that it can say when dice came to rest."""
        self._filmed = filmed
        self.time: float | None = None
        """The seconds to stamp on each event, where there is a video or a live game."""
        self._as_json, self._write = as_json, write

    def _say(self, event: str, words: str, **fields: object) -> None:
        stamp = {} if self.time is None else {"t": round(self.time, 3)}
        if self._as_json:
            self._write(json.dumps({"event": event, **stamp, **fields}))
        else:
            self._write(words if self.time is None else f"{self.time:6.1f} s  {words}")

    def hear(self, announcement: Announcement) -> None:
        with in_english() if self._as_json else nullcontext():
            self._print(announcement)

    def _print(self, announcement: Announcement) -> None:
        match announcement:
            case ThrownForFirst(opening, state):
                words, face = explain_outcome(opening, state), opening.face
                self._say("opening", words, seat=opening.seat + 1, thrown=[face], face=face)
            case Thrown(roll, state) if self._filmed and roll.throw.source is Source.REPORTED:
                why = tr("A die of {name}'s throw was not seen.", name=named(state, [roll.seat]))
                self._say("notice", why, problem="unseen-die", why=why, seat=roll.seat + 1)
            case Thrown(roll, state, rested):
                thrown = _faces_of(roll.throw)
                who = f"{name_of_leg(roll.stage, roll.round)}, {named(state, [roll.seat])}"
                words = f"{who}: {spaced(thrown):9}  {explain_outcome(roll, state)}"
                rest = {"rested": round(rested, 3)} if self._filmed and rested is not None else {}
                summary = {} if thrown else {"banked": roll.after.banked, "cargo": roll.after.score}
                self._say("roll", words, **rest, seat=roll.seat + 1, thrown=thrown, **summary)
            case Scored(score, state):
                words = explain_outcome(score, state)
                self._say("turn", words, seat=score.seat + 1, score=score.points)
            case Played(step) if not self._as_json:
                if consequences := explain_consequences(step):
                    self._say("", consequences)
            case Undone(steps) | Withdrawn(steps):
                for step in reversed(steps):
                    self._taken_back(step)
            case Asked(ask, state):
                why, replies = sentences(*question(ask, state)), list(map(code_of, ask.replies))
                self._say("ask", why, problem=code_of(ask.problem), why=why, replies=replies)
            case Marked(go, True, state):
                seat = state.scores[go].seat
                why = tr("{name}'s turn could not be followed.", name=named(state, [seat]))
                self._say("notice", why, problem="unknown-turn", why=why, seat=seat + 1)

    def _taken_back(self, step: Step) -> None:
        if isinstance(step.move, Throw | Stand | Pass | Declare | EarlyFinish):
            seat = step.before.seat if step.thrower is None else step.thrower
            thrown = _faces_of(step.move) if isinstance(step.move, Throw) else ()
            name = named(step.before, [seat])
            words = tr("Taken back: {name}'s turn.", name=name)
            if isinstance(step.move, EarlyFinish):
                words = tr("Taken back: the early finish.")
            elif thrown:
                words = tr("Taken back: {name}'s {faces}.", name=name, faces=spaced(thrown))
            self._say("withdrawn", words, seat=seat + 1, thrown=thrown, totals=step.before.totals)

    def phones(self, url: str) -> None:
        self._say("phones", url, url=url)

    def notice(self, problem: str, why: str) -> None:
        self._say("notice", why, problem=problem, why=why)

    def review(self, state: State, review: Review) -> None:
        for seat, (player, merit) in enumerate(zip(state.players, review.merits, strict=True), 1):
            how = merit, review.exact, len(state.players) == 1
            words = tr(
                "{name}: luck {luck}; gave away {waste}.",
                name=name_of(player),
                luck=luck_in_words(*how),
                waste=waste_in_words(*how),
            )
            figures = {key: round(value, 6) for key, value in asdict(merit).items()}
            self._say("review", words, seat=seat, **figures, exact=review.exact)

    def end(self, state: State) -> None:
        tallies = _tallies(state)
        counts = tallies if "horses" in tallies else {"totals": state.totals, **tallies}
        words = sentences(
            *(_by_player(state, k, n) for k, n in counts.items() if k in _TALLIES),
            explain_result(state) if state.finished else tr("The game is not over."),
            explain_drinks(state),
            tr("A cargo of {score} is waiting, and is not scored.", score=state.turn.score)
            * state.cargo_waiting,
        )
        winners = [seat + 1 for seat in state.winners]
        tallies |= {"finished_early": True} if state.finished_early else {}
        self._say("end", words, over=state.over, totals=state.totals, winners=winners, **tallies)
