"""A game as any front end shows it. It holds no pixels and no closures."""

from typing import NamedTuple

from kiosk.odds.advice import Advice
from kiosk.present.ending import Ending, ending_of
from kiosk.present.figures import Figure, figures_of, is_deciding
from kiosk.present.flags import flags_of
from kiosk.present.offers import Offers, offers_of
from kiosk.present.poster import Poster, poster_of
from kiosk.present.sayings import Saying, notes_of, saying_of
from kiosk.present.showing import Showing
from kiosk.present.standings import Standings, standings_of
from kiosk.present.turns import ShownTurn, turn_of
from kiosk.table.view import View
from kiosk.text.language import language
from kiosk.text.settings import game_name


class Board(NamedTuple):
    name: str
    notes: tuple[str, ...]
    saying: Saying
    figures: tuple[Figure, ...]
    standings: Standings
    turn: ShownTurn | None
    ending: Ending | None
    poster: Poster | None
    """With neither a turn nor an ending, this is shown, or else the rules."""
    offers: Offers
    asks_for_scores: bool


class Presenter:
    """Makes boards, and remembers enough to spare itself work and to keep the chances steady."""

    def __init__(self) -> None:
        self._board: tuple[object, Board] | None = None
        self._standings: tuple[object, Standings] | None = None
        self._chances: tuple[object, Advice] | None = None

    def _advice(self, view: View, showing: Showing) -> Advice | None:
        """The last chances of this turn stay up while new ones are worked out."""
        state = showing.game.state
        if not (view.settings.chances and is_deciding(state)):
            return None
        if view.advice and not showing.is_behind:
            self._chances = state.contest, view.advice
        return self._chances[1] if self._chances and self._chances[0] is state.contest else None

    def board(self, view: View, showing: Showing) -> Board:
        if self._board and self._board[0] == (view, showing, language()):
            return self._board[1]
        game, state = showing.game, showing.game.state
        seated = max(state.players, view.state.players, key=len)
        flags = flags_of(seated, view.roster)
        roll = showing.lingering_roll
        given = game, flags, self._advice(view, showing), roll.seat if roll else None
        if not self._standings or self._standings[0] != (given, language()):
            self._standings = (given, language()), standings_of(*given)
        turn, figures = turn_of(view, showing, flags), figures_of(showing, view.evening.games_won)
        if turn and any(figure.is_of_the_turn for figure in figures):
            turn = turn._replace(need="")
        poster = poster_of(view, flags)
        board = Board(
            f"{poster.competition} · {poster.stage}" if poster else game_name(game.name),
            notes_of(view, showing),
            saying_of(view, showing),
            figures,
            self._standings[1],
            turn,
            ending_of(showing, flags, view.billing) if state.finished and not turn else None,
            poster,
            offers_of(view, showing),
            showing.asks_for_scores(view) and showing.has_begun,
        )
        self._board = (view, showing, language()), board
        return board
