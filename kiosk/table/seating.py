"""Who sits at the table, and what each takes into the next game. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import count

from kiosk.rules import stakes
from kiosk.rules.evening import Balance, Evening
from kiosk.rules.events import Brain, Event, Fixture, Player, Sitting, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import MOST_SEATS, Rules


def is_free(player: Player, others: Iterable[Player]) -> bool:
    """Whether nobody could be mistaken for this player, by the table or on screen."""
    name = player.name.casefold()
    return all(other.id != player.id and other.name.casefold() != name for other in others)


def present(evening: Evening) -> tuple[Player, ...]:
    """Everyone whose name is on the scoreboard, and the latecomers."""
    return (*(evening.game.state.players if evening.game else ()), *evening.latecomers)


def known(evening: Evening) -> tuple[Player, ...]:
    """Those present, and those who have left with tokens to settle."""
    return (*present(evening), *(balance.player for balance in evening.unseated))


def may_take_name(evening: Evening, player: Player) -> bool:
    """Someone who left may come back to their own name, and so to their tokens."""
    leavers = (balance.player for balance in evening.unseated if balance.player.id != player.id)
    return is_free(player, (*present(evening), *leavers))


def new_guest(evening: Evening) -> Player:
    """A stranger never gets the name, and so the debts, of someone who has left."""
    taken = known(evening)
    first = sum(player.is_person for player in present(evening)) + 1
    return next(guest for guest in map(Player.guest, count(first)) if is_free(guest, taken))


def new_computer(evening: Evening, seated: Sequence[Player], brain: Brain) -> Player:
    people = (balance.player for balance in evening.balances if balance.player.is_person)
    taken = (*seated, *people)
    computers = (Player.computer(brain, number) for number in count(1))
    return next(computer for computer in computers if is_free(computer, taken))


def next_players(evening: Evening) -> tuple[Player, ...]:
    """Those who have not left, in seat order, and then the latecomers."""
    if not evening.game:
        return ()
    state = evening.game.state
    staying = (state.players[seat] for seat in state.staying)
    return (*staying, *evening.latecomers)[:MOST_SEATS]


def is_open_to_join(game: Game) -> bool:
    # An undo back to the start does not reopen a game whose software dice have been seen.
    return game.state.open_to_join and game.state.begun == game.under_way


def has_room(evening: Evening) -> bool:
    if not (game := evening.game):
        return False
    seated = game.state.players if is_open_to_join(game) else game.state.staying
    return len(seated) + len(evening.latecomers) < MOST_SEATS


def plays_on_without(game: Game, player: Player) -> bool:
    """Whether another person is still in this game."""
    others = (game.state.players[seat] for seat in game.state.staying)
    return any(other.is_person and other != player for other in others)


def _starter(game: Game | None, rules: Rules, players: Sequence[Player]) -> int | None:
    """In a run of games of one kind, the rules pass the start on from each to the next."""
    if not game or game.rules != rules:
        return None
    state = game.state
    if not state.finished and (state.sitting is None or state.sitting.starter is None):
        return None
    seat = stakes.next_starter(state)
    player = state.players[seat]
    if player in players:
        return players.index(player)
    return state.staying.index(seat) % len(players)


def _games_won(evening: Evening, players: Sequence[Player]) -> tuple[int, ...]:
    if not evening.game or evening.game.competition:
        return ()
    state, earlier = evening.game.state, dict(enumerate(evening.games_won))
    winners = () if state.is_draw else state.winners
    won = {p.id: earlier.get(s, 0) + (s in winners) for s, p in enumerate(state.players)}
    return tuple(won.get(player.id, 0) for player in players)


def with_next_game(
    evening: Evening, rules: Rules, players: Sequence[Player], first_starts: bool = False
) -> Evening:
    """Everyone keeps their tokens and gold, whether or not they play in it."""
    was_a_match = evening.game and evening.game.competition
    players = tuple(players) or (() if was_a_match else next_players(evening)) or line_up(people=2)
    if len(players) < rules.least_seats:
        players += (new_computer(evening, players, Brain.HOUSE),)
    balances = {balance.player.id: balance for balance in evening.balances}
    _, tokens, purses = zip(*(balances.pop(p.id, Balance(p)) for p in players), strict=True)
    starter = _starter(evening.game, rules, players)
    if first_starts and starter:
        starter = 0
    unclaimed = stakes.gold(evening.game.state)[1] if evening.game else 0
    carries_over = starter is not None or unclaimed or any(tokens) or any(purses)
    sitting = Sitting(starter, tokens, unclaimed, purses) if carries_over else None
    return replace(
        evening,
        game=Game.begin(rules, players, sitting),
        game_number=evening.game_number + 1,
        unseated=tuple(balances.values()),
        latecomers=(),
        games_won=_games_won(evening, players),
    )


def with_match(
    evening: Evening, rules: Rules, players: Sequence[Player], so_far: Sequence[Event]
) -> Evening:
    """`so_far` is the match's `Fixture`, or all of its events if it was ended half-way."""
    following = with_next_game(evening, rules, players)
    assert following.game
    play_begins = next(n for n, event in enumerate(so_far) if isinstance(event, Fixture))
    starter = next((event.starter for event in so_far if isinstance(event, Sitting)), None)
    tonight = following.game.state.sitting or Sitting(None, (0,) * len(players))
    game = Game.begin(rules, players, replace(tonight, starter=starter))
    return replace(following, game=reduce(Game.after, so_far[play_begins:], game))


def order_of_play(evening: Evening) -> tuple[Player, ...]:
    """`next_players`, as they play in this round, or in the next game if this one is over."""
    if not (game := evening.game):
        return ()
    players, state = next_players(evening), game.state
    if not state.over:
        seats = (
            seat for seat in state.contest.lineup + state.contest.safe if seat in state.staying
        )
        return (*(state.players[seat] for seat in seats), *evening.latecomers)
    starter = _starter(game, game.rules, players) or 0
    return players[starter:] + players[:starter]


def with_everyone_gone(evening: Evening) -> Evening:
    """Only the balances are left, to be settled."""
    return Evening(unseated=evening.balances, game_number=evening.game_number)
