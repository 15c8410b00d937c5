"""Pots, gold and drinks. All are play tokens, and all follow from the scores."""

from collections.abc import Iterable

from kiosk.rules.contest import Stage
from kiosk.rules.events import Sitting
from kiosk.rules.state import State

Counts = tuple[int, ...]


def _per_seat(state: State, seats: Iterable[int]) -> Counts:
    seats = list(seats)
    return tuple(seats.count(seat) for seat in range(len(state.players)))


def antes(state: State) -> Counts:
    """What each seat has put in the pot. An abandoned pot is refunded."""
    if state.rules.format != "pot" or state.abandoned:
        return _per_seat(state, ())
    left = dict(state.left_in_round)
    return tuple(left.get(seat, state.round) + 1 for seat in range(len(state.players)))


def pot(state: State) -> int:
    return sum(antes(state))


def winnings(state: State) -> Counts:
    """What each seat took from the pot. Of those tied, the first to play gets any remainder."""
    taken = [0] * len(state.players)
    if state.finished:
        winners = state.contest.winners
        each, remainder = divmod(pot(state), len(winners))
        for seat in winners:
            taken[seat] = each + (remainder if seat == winners[0] else 0)
    return tuple(taken)


def gold(state: State) -> tuple[Counts, int]:
    """What each seat has won in this game, and the pieces left over from tied rounds."""
    won, carried = [0] * len(state.players), state.sitting.gold if state.sitting else 0
    for best in state.round_winners if state.rules.stakes == "gold" else ():
        carried += 1
        if len(best) == 1:
            won[best[0]] += carried
            carried = 0
    return tuple(won), carried


def drinks(state: State) -> Counts:
    """How many rounds of drinks each seat buys."""
    if state.rules.stakes != "zero-buys":
        return _per_seat(state, state.contest.lowest if state.finished else ())
    played = [s for s in state.scores if s.stage is Stage.ROUND and not s.turn.five_alike]
    return _per_seat(state, (score.seat for score in played if not score.points))


def tokens(state: State) -> Counts:
    """Each seat's balance over the sitting, with the present antes paid."""
    before = state.sitting.tokens if state.sitting else ()
    before += (0,) * (len(state.players) - len(before))
    parts = zip(before, winnings(state), gold(state)[0], antes(state), strict=True)
    return tuple(had + taken + pieces - paid for had, taken, pieces, paid in parts)


def next_sitting(state: State) -> Sitting:
    """What those who are still at the table take into their next game."""
    contest, staying = state.contest, sorted(state.contest.lineup)
    best = tuple(seat for seat in contest.winners if seat in staying) or contest.lineup
    lineup = contest.next_lineup(state.rules, best) if state.finished else contest.lineup
    balances = tokens(state)
    return Sitting(staying.index(lineup[0]), tuple(balances[s] for s in staying), gold(state)[1])
