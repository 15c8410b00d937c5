"""A knock-out's bracket. Every bye is in the first round, so nobody has two."""

from collections.abc import Mapping, Sequence

from kiosk.club.matches import How, Match, Pair, Result

Round = tuple[Match, ...]


def _first_round(entrants: Sequence[str]) -> list[tuple[str | None, str | None]]:
    depth = (len(entrants) - 1).bit_length() - 1
    matches = 2**depth
    # Counting with the bits reversed spreads the byes evenly over the halves and the quarters.
    spread = sorted(range(matches), key=lambda place: f"{place:0{depth}b}"[::-1])
    byes, drawn = spread[: 2 * matches - len(entrants)], iter(entrants)
    return [(next(drawn), None if place in byes else next(drawn)) for place in range(matches)]


def winner_of(match: Match) -> str | None:
    return match.result.winners[0] if match.result else None


def bracket(entrants: Sequence[str], results: Mapping[Pair, Result]) -> tuple[Round, ...]:
    """A result between two who no longer meet, because an earlier one changed, is left out."""

    def match(first: str | None, second: str | None) -> Match:
        result = results.get(frozenset([first, second])) if first and second else None
        return Match(first, second, result if result and len(result.winners) == 1 else None)

    def bye(entrant: str) -> Match:
        return Match(entrant, None, Result(frozenset([entrant]), (entrant,), How.BYE))

    opening = _first_round(entrants)
    rounds = [tuple(bye(one) if one and not other else match(one, other) for one, other in opening)]
    while len(rounds[-1]) > 1:
        winners = list(map(winner_of, rounds[-1]))
        rounds.append(tuple(map(match, winners[::2], winners[1::2])))
    return tuple(rounds)
