"""Which of a player's choices called for judgement."""

from collections.abc import Sequence

from kiosk.odds.advice import RETHROW, Advice, Choice

_OBVIOUS_POINTS = 2.5
"""So with one throw left, a cargo of 5 to 9 needs thought, and with two, one of 6 to 10."""
_SLIGHT_SHARE = 0.0005
_CERTAIN = 1e-9


def _needs_thought(advice: Advice) -> bool:
    best, *others = advice.options
    if best.chance.share > 1 - _CERTAIN:
        return False
    return any(
        other.chance.share > _CERTAIN
        and best.chance.share - other.chance.share >= _SLIGHT_SHARE
        and best.points - other.points < _OBVIOUS_POINTS
        for other in others
    )


def count_real_choices(made: Sequence[tuple[Advice, Choice]]) -> int:
    """Someone who threw everything again whenever they could was not choosing, right or wrong."""
    free = [(advice, choice) for advice, choice in made if len(advice.options) > 1]
    if all(choice == RETHROW for _, choice in free):
        return 0
    return sum(_needs_thought(advice) for advice, _ in free)
