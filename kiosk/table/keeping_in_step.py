"""Brings the evening and the club into line with each other, after any change to either."""

from dataclasses import replace

from kiosk.rules.evening import merged
from kiosk.rules.events import Rename
from kiosk.table.scorebook import Scorebook


def keep_in_step(book: Scorebook) -> None:
    _use_todays_names(book)
    _clear_a_match_that_is_off(book)
    # A name that is mended before anything is thrown was only a slip, and makes no regular.
    if (game := book.evening.game) and game.state.begun:
        book.club = book.club.with_roster(book.club.roster.including(game.state.players))


def _use_todays_names(book: Scorebook) -> None:
    now, game = book.club.roster.as_known_now, book.evening.game
    competition = game and book.club.find(game.competition)
    for seat, player in enumerate(game.state.players if game else ()):
        known = now(player)
        # Two ids that were merged can both be seated or entered, and must then stay apart.
        is_seated = any(other.id == known.id for other in book.game.state.players)
        if is_seated or (competition and player.id in competition.people):
            known = replace(known, id=player.id)
        if known != player:
            book.record(Rename(seat, known))
    evening = book.evening
    latecomers = tuple(map(now, evening.latecomers))
    unseated = merged(balance._replace(player=now(balance.player)) for balance in evening.unseated)
    if (latecomers, unseated) != (evening.latecomers, evening.unseated):
        book.evening = replace(evening, latecomers=latecomers, unseated=unseated)


def _clear_a_match_that_is_off(book: Scorebook) -> None:
    """A ruling can decide a match, or end its competition, while it is being played."""
    game = book.evening.game
    if game and not game.state.over and (competition := book.club.find(game.competition)):
        match = competition.match_in(game)
        if not (match and competition.ready_match(*match.meeting)):
            book.end_evening()
