"""Each player's lane on the scoreboard."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from kiosk.odds.advice import Advice
from kiosk.present.flags import Flag
from kiosk.rules import stakes
from kiosk.rules.contest import Stage
from kiosk.rules.game import Game
from kiosk.rules.options import Format, Stakes
from kiosk.rules.state import State
from kiosk.text.language import tr
from kiosk.text.odds import percent
from kiosk.text.words import name_of

ROUGHLY = "\N{ALMOST EQUAL TO}"
"""From across a room, the terminal's ~ looks like a minus."""
_MOST_ROUNDS = 9
_EXTRA = -1
"""In place of a round's number, for a throw for first or a roll-off."""


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    SAFE = "safe"
    LEFT = "left"
    WINNER = "winner"
    BUYER = "buyer"


class Cell(NamedTuple):
    words: str = "·"
    is_best: bool = False


class Lane(NamedTuple):
    name: str
    flag: Flag
    status: Status
    standing: str
    """What the game is judged on: a total, rounds won, or this round's score."""
    rounds: tuple[Cell, ...] = ()
    chance: str = ""
    purse: int | None = None
    """Gold, or the balance of tokens in a game for a pot."""
    horses: int | None = None
    """Only for the two in a final."""
    place: int | None = None
    """From 1, once the game is over. Those who tie share it."""


class Standings(NamedTuple):
    lanes: tuple[Lane, ...]
    caption: str
    """Says what each lane's `standing` is."""
    round_titles: tuple[str, ...]
    latest: int
    """The place among those of the round in play. A narrow screen shows it and those before."""


def _cells(game: Game) -> Mapping[tuple[int, int], Cell]:
    """By round and seat."""
    state, cells = game.state, {}
    if state.stage is Stage.OPENING:
        return {(_EXTRA, throw.seat): Cell(str(throw.face)) for throw in state.openings}
    for go, score in list(enumerate(state.scores))[-120:]:
        number = score.round if score.stage is Stage.ROUND else _EXTRA
        won = state.round_winners[number] if 0 <= number < len(state.round_winners) else ()
        words = f"{score.points}{'?' if go in game.unknown else '*' * (go in game.corrected)}"
        cells[number, score.seat] = Cell(words, score.seat in won and len(won) < len(state.players))
    return cells


def _rounds(state: State) -> tuple[list[int], int]:
    """The numbers of those to list, and the place among them of the one in play."""
    is_extra = state.stage is Stage.OPENING or any(
        score.stage is not Stage.ROUND for score in state.scores[-1:]
    )
    planned = state.rules.rounds if state.rules.counts_rounds and not is_extra else 1
    end = max(state.round + 1, min(planned, _MOST_ROUNDS))
    numbers = [*range(max(end - _MOST_ROUNDS, 0), end), *[_EXTRA] * is_extra]
    return numbers, numbers.index(_EXTRA if is_extra else state.round)


def _judged_on(state: State) -> tuple[str, tuple[int, ...]]:
    if state.rules.format is Format.BEST_OF:
        return tr("Won"), state.contest.rounds_won
    return tr("Total"), state.totals


def _purses(state: State) -> tuple[int, ...]:
    if state.rules.format is Format.POT:
        return stakes.tokens(state)
    return stakes.purses(state) if state.rules.at_stake is Stakes.GOLD else ()


def buyers(state: State) -> tuple[int, ...]:
    """Of a finished game that is played to find one."""
    drinks = stakes.drinks(state) if state.finished else ()
    is_played_for = state.rules.format is Format.WHO_BUYS or state.rules.stakes is Stakes.LOW_BUYS
    return tuple(seat for seat, rounds in enumerate(drinks) if rounds and is_played_for)


def _status(state: State, seat: int, on_show: int | None) -> Status:
    applies = {
        Status.PLAYING: seat == on_show,
        Status.LEFT: seat in dict(state.left_in_round),
        Status.BUYER: seat in buyers(state),
        Status.SAFE: seat in state.contest.safe or (state.finished and _is_for_drinks(state)),
        Status.WINNER: seat in state.winners,
    }
    return next((status for status, is_so in applies.items() if is_so), Status.WAITING)


def _is_for_drinks(state: State) -> bool:
    return state.rules.format is Format.WHO_BUYS


def _merit(state: State, seat: int) -> tuple[int, ...]:
    """Less is better."""
    has_left, buys = seat in dict(state.left_in_round), seat in buyers(state)
    if _is_for_drinks(state):
        last_round = max((score.round for score in state.scores if score.seat == seat), default=0)
        return has_left, buys, last_round
    last = next((score.points for score in reversed(state.scores) if score.seat == seat), 0)
    mark = last if state.rules.format is Format.POT else _judged_on(state)[1][seat]
    return has_left, seat not in state.winners, buys, -mark


def _order(state: State) -> list[int]:
    """As the first round was played, since lanes that moved every round would be hard to follow."""
    played = [score.seat for score in state.scores[: len(state.players)] if not score.round]
    seats = dict.fromkeys((*played, *state.contest.lineup, *range(len(state.players))))
    return sorted(seats, key=lambda seat: _merit(state, seat)) if state.finished else list(seats)


def standings_of(
    game: Game, flags: tuple[Flag, ...], advice: Advice | None = None, lingering: int | None = None
) -> Standings:
    """The seat whose last dice are `lingering` on show stays lit until they go."""
    state, cells = game.state, _cells(game)
    on_show = None if state.over else state.seat if lingering is None else lingering
    (numbers, latest), (caption, marks) = _rounds(state), _judged_on(state)
    purses = _purses(state)
    merits = [_merit(state, seat) for seat in range(len(marks))] if state.finished else []
    in_final = state.contest.lineup if state.contest.is_final(state.rules) else ()
    by_the_round = state.rules.format in (Format.WHO_BUYS, Format.POT)

    def lane(seat: int) -> Lane:
        status, name = _status(state, seat, on_show), name_of(state.players[seat])
        rounds = tuple(cells.get((number, seat), Cell()) for number in numbers)
        this_round = cells.get((numbers[latest], seat), Cell("")).words
        if seat == lingering and state.scores[-1].seat == seat:
            this_round = str(state.scores[-1].points)
        fates = {Status.SAFE: tr("Safe"), Status.BUYER: tr("Buys")}
        words = fates.get(status, this_round) if _is_for_drinks(state) else this_round
        is_in = status in (Status.WAITING, Status.PLAYING)
        return Lane(
            tr("{name} (left)", name=name) if status is Status.LEFT else name,
            flags[seat],
            status,
            words if by_the_round else str(marks[seat]),
            () if by_the_round else rounds,
            percent(advice.chances[seat].win, advice.exact, ROUGHLY) if advice and is_in else "",
            purses[seat] if purses else None,
            state.contest.horses[seat] if seat in in_final else None,
            1 + sum(other < merits[seat] for other in merits) if merits else None,
        )

    titles = tuple("+" if number == _EXTRA else str(number + 1) for number in numbers)
    lanes = tuple(map(lane, _order(state)))
    if by_the_round:
        return Standings(lanes, "" if state.over else tr("Score"), (), 0)
    return Standings(lanes, caption, titles, latest)
