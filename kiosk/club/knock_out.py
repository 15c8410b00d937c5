"""A knock-out's bracket. Every bye of the draw is in the first round, so nobody has two."""

from collections.abc import Mapping, Sequence

from kiosk.club.matches import How, Match, Meeting, Result

Round = tuple[Match, ...]
Opening = list[tuple[str, str | None]]
"""The first round's pairs. None is a bye."""


def _depth(entrants: Sequence[str]) -> int:
    return (len(entrants) - 1).bit_length() - 1


def drawn_opening(entrants: Sequence[str]) -> Opening:
    depth = _depth(entrants)
    matches = 2**depth
    # Counting with the bits reversed spreads the byes evenly over the halves and the quarters.
    spread = sorted(range(matches), key=lambda place: f"{place:0{depth}b}"[::-1])
    byes, drawn = spread[: 2 * matches - len(entrants)], iter(entrants)
    return [(next(drawn), None if place in byes else next(drawn)) for place in range(matches)]


def seeded_opening(seeds: Sequence[str]) -> Opening:
    """The best plays the worst, the byes go to the best, and the top two can meet only last."""
    ranks = [0]
    for _ in range(_depth(seeds) + 1):
        ranks = [each for rank in ranks for each in (rank, 2 * len(ranks) - 1 - rank)]
    pairs = zip(ranks[::2], ranks[1::2], strict=True)
    return [(seeds[high], seeds[low] if low < len(seeds) else None) for high, low in pairs]


def winner_of(match: Match) -> str | None:
    return match.result.winners[0] if match.result and match.result.winners else None


def _bye(entrant: str | None) -> Match:
    alone = tuple(filter(None, [entrant]))
    return Match(entrant, None, Result(frozenset(alone), alone, How.BYE))


def bracket(
    opening: Opening, results: Mapping[Meeting, Result], seeds: Sequence[str]
) -> tuple[Round, ...]:
    """A result between two who no longer meet, because an earlier one changed, is left out."""

    def match(first: str | None, second: str | None) -> Match:
        if not (first and second):
            return Match(first, second)
        if first in seeds and (second not in seeds or seeds.index(first) < seeds.index(second)):
            first, second = second, first  # the higher seed has earned the last throw
        result = results.get((frozenset([first, second]), 1))
        return Match(first, second, result if result and len(result.winners) < 2 else None)

    def after(one: Match, other: Match) -> Match:
        winners = winner_of(one), winner_of(other)
        if one.result and other.result and not all(winners):  # both were absent from one of them
            return _bye(winners[0] or winners[1])
        return match(*winners)

    rounds = [tuple(match(one, other) if other else _bye(one) for one, other in opening)]
    while len(rounds[-1]) > 1:
        rounds.append(tuple(map(after, rounds[-1][::2], rounds[-1][1::2])))
    return tuple(rounds)
