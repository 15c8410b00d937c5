"""What the caller says about what has just happened. Pure: announcements in, names of calls out."""

from collections.abc import Container, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from kiosk.club.billing import Billing
from kiosk.rules import stakes
from kiosk.rules.buying import BuyingNews, Development, buying_news
from kiosk.rules.contest import Stage
from kiosk.rules.events import Join, Keep, Leave, Player
from kiosk.rules.game import Roll, Step
from kiosk.rules.hammer import needs_in
from kiosk.rules.moments import Moment, moment_of
from kiosk.rules.options import Format, Stakes
from kiosk.rules.state import Score, State
from kiosk.rules.turn import THROWS
from kiosk.table import announcements as news
from kiosk.table.announcements import Announcement
from kiosk.table.view import View
from kiosk.voice.call_names import number_calls, own_name_call, slug

_TAKE_BACKS = news.Undone | news.Withdrawn | news.Restored
_MOVES = news.Played | news.Started | _TAKE_BACKS
_STAGES: dict[int | None, str] = {0: "the-final", 1: "semi-final", 2: "quarter-final"}
_MOMENTS = {
    Moment.FIVE_OF_A_KIND: "five-of-a-kind",
    Moment.STRAIGHT: "straight",
    Moment.PAIR: "pair",
    Moment.MIDNIGHT: "midnight",
    Moment.RESCUE: "rescue",
    Moment.MINIMUM: "minimum",
}


class Phrase(NamedTuple):
    calls: tuple[str, ...]
    is_highlight: bool = False


def _say(*calls: str) -> Phrase:
    return Phrase(calls)


def _highlight(*calls: str) -> Phrase:
    return Phrase(calls, is_highlight=True)


def _code(member: Enum) -> str:
    return slug(member.name)


def name_call(player: Player, seat: int, recorded: Container[str]) -> str:
    own = own_name_call(player.name)
    ready_made = slug(player.name) if player.is_unnamed or not player.is_person else ""
    return next((call for call in (own, ready_made) if call in recorded), f"seat-{seat + 1}")


class Commentary:
    """One is made for each batch of announcements, all of which have happened already."""

    def __init__(self, view: View, last_called: State | None, recorded: Container[str]) -> None:
        self._view, self._last_called, self._recorded = view, last_called, recorded
        self._named_seat = last_called.seat if last_called else None

    def _who(self, state: State, seat: int) -> str:
        self._named_seat = seat
        return name_call(state.players[seat], seat, self._recorded)

    def _who_if_new(self, state: State, seat: int) -> Iterator[Phrase]:
        if seat != self._named_seat:
            yield _say(self._who(state, seat))

    def phrases(self, batch: Sequence[Announcement]) -> Iterator[Phrase]:
        view = self._view
        if any(isinstance(each, news.Abandoned) for each in batch) and not view.evening.game:
            yield _say("abandoned")
        if not view.evening.game:
            return
        starts = [n for n, each in enumerate(batch) if isinstance(each, news.Started)]
        if starts:
            batch = batch[starts[-1] :]
            yield from self._billed(view.billing) if view.billing else [_say("new-game")]
        if any(isinstance(each, _TAKE_BACKS) for each in batch):
            yield from self._taken_back(batch)
        else:
            for each in batch:
                if isinstance(each, news.Played):
                    yield from self._step(each.step)
        if any(isinstance(each, news.Marked) and each.unknown for each in batch):
            yield _highlight("not-followed")
        if any(isinstance(each, news.StrayThrow) for each in batch):
            yield _highlight("not-your-turn")
        if view.camera.ask and any(isinstance(each, news.Asked) for each in batch):
            yield _highlight(f"ask-{_code(view.camera.ask.problem)}")
        elif view.state.finished and any(
            isinstance(each, news.Won | _TAKE_BACKS) for each in batch
        ):
            yield from self._result(view.state)
        elif not view.state.over and any(isinstance(each, _MOVES) for each in batch):
            yield from self._what_is_wanted(view.state)

    def _billed(self, billing: Billing) -> Iterator[Phrase]:
        """A knock-out's stage says what hangs on it."""
        stage = "league-match" if billing.rounds_after is None else "knock-out-match"
        yield _highlight(_STAGES.get(billing.rounds_after, stage))
        for seat, prize in enumerate(billing.prizes if billing.rounds_after is None else ()):
            if prize:
                yield _highlight(self._who(self._view.state, seat), f"plays-for-{_code(prize)}")

    def _taken_back(self, batch: Sequence[Announcement]) -> Iterator[Phrase]:
        """Once, however many moves were replayed: then the scores and totals that have changed."""
        state, retraction = self._view.state, self._view.camera.retraction
        if any(isinstance(each, news.Corrected) for each in batch):
            yield _highlight("correction")
        elif retraction and any(isinstance(each, news.Withdrawn) for each in batch):
            yield _highlight(f"withdrawn-{_code(retraction)}")
        else:
            yield _highlight("undone")
        old = self._last_called or state
        for go, score in list(enumerate(state.scores))[-len(state.players) - 1 :]:
            if old.scores[go : go + 1] != (score,):
                yield _highlight(self._who(state, score.seat), _score_call(score))
        for seat, (was, total) in enumerate(zip(old.totals, state.totals, strict=False)):
            if was != total and state.rules.format is not Format.WHO_BUYS:
                yield _highlight(self._who(state, seat), "total", *number_calls(total))
        if state.turn.throws and not state.over:
            yield _say(self._who(state, state.seat))
            if state.cargo_waiting:
                yield _say(f"cargo-{state.turn.score}")

    def _step(self, step: Step) -> Iterator[Phrase]:
        state = step.after
        match step.move:
            case Keep(face):
                yield _say(f"keeps-{face}")
            case Join() if not step.is_seating:
                yield _say(self._who(state, len(state.players) - 1), "joins")
            case Leave(seat):
                yield _say(self._who(state, seat), "leaves")
        for outcome in step.outcomes():
            yield from self._who_if_new(state, outcome.seat)
            if isinstance(outcome, Roll):
                yield from self._roll(outcome)
            elif isinstance(outcome, Score):
                is_whole_turn = not (step.roll or step.before.turn.throws)
                if is_whole_turn and (cheer := _cheer(moment_of(outcome.turn, outcome.turn))):
                    yield cheer
                if not outcome.turn.five_alike:
                    yield _say(_score_call(outcome))
            else:
                yield _say(f"throws-{outcome.face}")
        for each in buying_news(state.rules, step.before.contest, state.contest):
            yield self._buying(each, state)
        yield from self._end_of_leg(step.before, state)

    def _buying(self, latest: BuyingNews, state: State) -> Phrase:
        names, call = [self._who(state, seat) for seat in latest.seats], _code(latest.development)
        if latest.development is Development.SAFE:
            call = "is-safe" if len(names) == 1 else "are-safe"
        return _highlight(*names, call)

    def _roll(self, roll: Roll) -> Iterator[Phrase]:
        turn, had = roll.after, len(roll.before.banked)
        is_over = roll.go < len(self._view.state.scores)
        if len(turn.banked) > had:
            yield _say(f"{turn.rules.names}-{had + 1}-{len(turn.banked)}")
        elif not (turn.has_crew or is_over):
            yield _say("nothing-banked")
        if cheer := _cheer(moment_of(roll.before, turn)):
            yield cheer
        if turn.has_crew and not is_over:
            yield _say(f"cargo-{turn.score}")

    def _end_of_leg(self, before: State, after: State) -> Iterator[Phrase]:
        rules, contest = after.rules, after.contest
        if after.over or contest == before.contest or contest.points or not before.begun:
            return
        if after.stage is not Stage.ROUND:
            yield from [_highlight("roll-off")] * (after.stage is Stage.ROLL_OFF)
            yield from [_highlight("who-buys")] * (after.stage is Stage.BUY_OFF)
        elif after.round == before.round or rules.format is Format.WHO_BUYS:
            return
        elif rules.format is Format.POT:
            yield _highlight("pot-carries")
        elif len(contest.lineup) > 1:
            if rules.format is Format.BEST_OF or rules.at_stake is Stakes.GOLD:
                first, *others = after.round_winners[-1]
                yield (
                    _say("round-tied")
                    if others
                    else _say(self._who(after, first), "takes-the-round")
                )
            if rules.format is not Format.BEST_OF:
                best = max(after.totals[seat] for seat in contest.lineup)
                first, *others = (seat for seat in contest.lineup if after.totals[seat] == best)
                lead = ["level-on"] if others else [self._who(after, first), "leads-with"]
                yield _say(*lead, *number_calls(best))

    def _what_is_wanted(self, state: State) -> Iterator[Phrase]:
        turn, is_person = state.turn, state.player.is_person
        if turn.throws:
            if turn.kept or not is_person:
                return
            wanted = turn.rules.berths[len(turn.banked) :]
            yield _say(f"needs-{wanted[0]}" if wanted else "stand-or-throw")
            if wanted and turn.throws_left == 1:
                yield _say("last-throw")
            return
        if state.stage is Stage.OPENING and not state.contest.points:
            yield _say("throw-for-first")
        needs = needs_in(state)
        scores = {
            "to-win": needs.win,
            "to-be-safe": needs.safety,
            "to-give-a-horse": needs.give_horse,
            "to-avoid-a-horse": needs.no_horse,
            "to-tie": needs.tie,
        }
        aims = [f"{aim}-{score}" for aim, score in scores.items() if score]
        limit = [f"limit-{turn.limit}"] * (turn.limit < THROWS)
        who = self._who(state, state.seat), "your-throw" if is_person else "to-throw"
        yield Phrase((*who, *limit, *aims), is_highlight=bool(aims))

    def _result(self, state: State) -> Iterator[Phrase]:
        if state.finished_early:
            yield _highlight("finished-early")
        if state.rules.format is not Format.WHO_BUYS:
            yield self._winners(state)
        billing = None if state.is_draw else self._view.billing
        if billing and (prize := billing.prizes[state.winners[0]]):
            yield _highlight(f"wins-{_code(prize)}")
        buys = (
            "comes-last-and-buys" if state.rules.at_stake is Stakes.LOW_BUYS else "buys-the-drinks"
        )
        for seat, rounds in enumerate(stakes.drinks(state)):
            if rounds:
                yield _highlight(self._who(state, seat), buys)

    def _winners(self, state: State) -> Phrase:
        winners = [self._who(state, seat) for seat in state.winners]
        if len(state.players) == 1:
            return _highlight(*winners, "finishes-with", *number_calls(state.totals[0]))
        if state.is_draw:
            return _highlight("draw", *winners)
        return _highlight(*winners, "takes-the-pot" if state.rules.format is Format.POT else "wins")


def _cheer(moment: Moment | None) -> Phrase | None:
    return _highlight(_MOMENTS[moment]) if moment in _MOMENTS else None


def _score_call(score: Score) -> str:
    if score.turn.five_alike:
        return _MOMENTS[Moment.FIVE_OF_A_KIND]
    return f"scores-{score.points}" if score.points else "no-crew"
