"""Pots, gold and drinks. All are play tokens, and all follow from the scores."""

from collections.abc import Iterable

from kiosk.rules.contest import Stage
from kiosk.rules.events import Source
from kiosk.rules.game import Game
from kiosk.rules.options import Format, Stakes, Starter
from kiosk.rules.state import State

Counts = tuple[int, ...]


def _per_seat(state: State, seats: Iterable[int]) -> Counts:
    seats = list(seats)
    return tuple(seats.count(seat) for seat in range(len(state.players)))


def antes(state: State) -> Counts:
    """What each seat has put in the pot. An abandoned pot is refunded."""
    if state.rules.format is not Format.POT or state.abandoned:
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
    for best in state.round_winners if state.rules.at_stake is Stakes.GOLD else ():
        carried += 1
        if len(best) == 1:
            won[best[0]] += carried
            carried = 0
    return tuple(won), carried


def drinks(state: State) -> Counts:
    """How many rounds of drinks each seat buys."""
    if state.rules.at_stake is not Stakes.ZERO_BUYS:
        return _per_seat(state, state.contest.lowest if state.finished else ())
    played = [s for s in state.scores if s.stage is Stage.ROUND and not s.turn.five_alike]
    return _per_seat(state, (score.seat for score in played if not score.points))


def _padded(state: State, counts: Counts) -> Counts:
    return counts + (0,) * (len(state.players) - len(counts))


def _tokens_brought(state: State) -> Counts:
    return _padded(state, state.sitting.tokens if state.sitting else ())


def tokens(state: State) -> Counts:
    """Each seat's balance over the evening, with the present antes paid."""
    parts = zip(_tokens_brought(state), winnings(state), antes(state), strict=True)
    return tuple(had + taken - paid for had, taken, paid in parts)


def purses(state: State) -> Counts:
    """Each seat's gold over the evening."""
    brought = _padded(state, state.sitting.purses if state.sitting else ())
    return tuple(had + won for had, won in zip(brought, gold(state)[0], strict=True))


def settled(game: Game) -> Counts:
    """Each seat's balance if play stopped now, which refunds an unfinished pot.

    Software dice are never misread, so undoing a pot that they decided does not refund it.
    """
    state = game.state
    if state.finished:
        return tokens(state)
    endings = [step.after for step in game.undone if step.after.finished]
    if endings and state.rules.format is Format.POT:
        people = [seat for seat, player in enumerate(state.players) if player.is_person]
        sources = {step.source for step in game.steps + game.undone if step.thrower in people}
        if sources <= {Source.SOFTWARE}:
            return _padded(state, tokens(endings[-1]))
    return _tokens_brought(state)


def _next_buying_starter(state: State) -> int:
    """Everyone is in again, so the start moves on from the game's starter, not the final's."""
    seat = state.scores[0].seat if state.scores else state.contest.lineup[0]
    if state.finished and state.rules.starter is Starter.ROTATE:
        seat += 1
    elif state.finished and state.rules.starter is Starter.WINNER:
        seat = state.contest.safe[0]
    return next((other for other in state.staying if other >= seat), state.staying[0])


def next_starter(state: State) -> int:
    """The seat that starts the next game of the same kind."""
    if state.rules.format is Format.WHO_BUYS:
        return _next_buying_starter(state)
    contest = state.contest
    best = tuple(seat for seat in contest.winners if seat in contest.lineup) or contest.lineup
    return (contest.next_lineup(state.rules, best) if state.finished else contest.lineup)[0]
