"""A league's fixtures and its table."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from kiosk.club.matches import How, Match, Meeting, Result

WIN_POINTS, DRAW_POINTS = 2, 1


class Standing(NamedTuple):
    place: int
    """Shared by those whom no tie-break separates."""
    entrant: str
    played: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    points: int


def _week(a: int, b: int, entrants: int, leg: int) -> int:
    """For places a < b. It is the circle method, so nobody plays twice in a week.

    With an odd number one sits each week out, and a latecomer takes those gaps.
    """
    weeks = entrants - 1 + entrants % 2
    return (a + (a if b == weeks else b)) % weeks + 1 + (leg - 1) * weeks


def fixtures(
    entrants: Sequence[str], dropped: Collection[str], results: Mapping[Meeting, Result], leg: int
) -> tuple[Match, ...]:
    """Someone who drops out keeps their results, and loses the matches that they had left."""
    matches = []
    for (a, one), (b, other) in combinations(enumerate(entrants), 2):
        pair = frozenset([one, other])
        result = results.get((pair, leg))
        if not result and not pair.isdisjoint(dropped):
            result = Result(pair, tuple(pair.difference(dropped)), How.DROP_OUT, leg=leg)
        # Throwing last is an advantage, so each entrant has it in half of their matches.
        first, second = (other, one) if (a + b + leg) % 2 else (one, other)
        matches.append(Match(first, second, result, leg, _week(a, b, len(entrants), leg)))
    return tuple(matches)


def points_from(results: Iterable[Result]) -> Counter[str]:
    points = Counter[str]()
    for result in results:
        each = WIN_POINTS if len(result.winners) == 1 else DRAW_POINTS
        points.update(dict.fromkeys(result.winners, each))
    return points


def _standing(entrant: str, results: Sequence[Result], points: int) -> Standing:
    own = [result for result in results if entrant in result.pair]
    won = sum(result.winners == (entrant,) for result in own)
    drawn = sum(len(result.winners) == 2 for result in own)
    scored = sum(result.total_of(entrant) or 0 for result in own)
    conceded = sum(total for result in own for _, total in result.totals) - scored
    return Standing(
        0, entrant, len(own), won, drawn, len(own) - won - drawn, scored, conceded, points
    )


def table(
    entrants: Sequence[str], dropped: Collection[str], matches: Iterable[Match]
) -> tuple[Standing, ...]:
    """By points, then points in matches among the tied, then cargo difference, then cargo."""
    results = [match.result for match in matches if match.result]
    points = points_from(results)
    among_tied = points_from(r for r in results if len({points[one] for one in r.pair}) == 1)
    rows = [_standing(entrant, results, points[entrant]) for entrant in entrants]

    def merit(row: Standing) -> tuple[int, ...]:
        is_in, difference = row.entrant not in dropped, row.scored - row.conceded
        return is_in, row.points, among_tied[row.entrant], difference, row.scored

    rows.sort(key=merit, reverse=True)
    merits = list(map(merit, rows))
    return tuple(row._replace(place=merits.index(merit(row)) + 1) for row in rows)
