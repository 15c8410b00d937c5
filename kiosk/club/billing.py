"""What a match is, what hangs on it, and what it has settled."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from kiosk.club.competition import Competition, Kind
from kiosk.club.league import WIN_POINTS, points_from
from kiosk.club.matches import Match
from kiosk.rules.game import Game


class Prize(Enum):
    TITLE = auto()
    TOP = auto()
    FINAL = auto()
    SEMI_FINALS = auto()
    NEXT_ROUND = auto()


class Billing(NamedTuple):
    competition: Competition
    match: Match
    rounds_after: int | None
    """In a knock-out. None are left after the final."""
    prizes: tuple[Prize | None, ...]
    """What a win gives each seat."""


def _league_prize(competition: Competition, match: Match, winner: str) -> Prize | None:
    """By points alone, as the cargo that would break a tie is not known yet."""
    points = {row.entrant: row.points for row in competition.table}
    for entrant, given in points_from(filter(None, [match.result])).items():
        points[entrant] -= given
    left = Counter(one for each in competition.ready if each != match for one in each.pair)
    rivals = points.keys() - competition.dropped - {winner}
    after = points[winner] + WIN_POINTS

    def lead_needed(to_come: int) -> int:
        return max((points[one] + to_come * left[one] for one in rivals), default=0)

    loser_may_win = max(points[one] + WIN_POINTS * (left[one] + 1) for one in match.pair - {winner})
    if points[winner] > max(lead_needed(WIN_POINTS), loser_may_win):
        return None  # the title is theirs already
    if after > lead_needed(WIN_POINTS):
        return Prize.TITLE
    return Prize.TOP if points[winner] <= lead_needed(0) < after else None


def billing_of(competition: Competition | None, game: Game) -> Billing | None:
    """The same before and after the match is played."""
    if not (competition and (match := competition.match_in(game))):
        return None
    seats = competition.places_of(player.id for player in game.state.players)
    if competition.kind is Kind.LEAGUE:
        prizes = tuple(_league_prize(competition, match, entrant) for entrant in seats)
        return Billing(competition, match, None, prizes)
    after = next(n for n, matches in enumerate(reversed(competition.rounds)) if match in matches)
    prize = {0: Prize.TITLE, 1: Prize.FINAL, 2: Prize.SEMI_FINALS}.get(after, Prize.NEXT_ROUND)
    return Billing(competition, match, after, (prize, prize))
