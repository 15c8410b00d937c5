"""Are these dice fair? Pearson's chi-squared test, and what it can and cannot say."""

import math
from collections.abc import Sequence

ENOUGH_DICE = 300
_SIGNIFICANT = 0.01
_DETECTABLE = 18.9  # the non-centrality that this test, at that level, finds four times in five


def chance_if_fair(counts: Sequence[int]) -> float:
    """Of six counts at least this uneven."""
    expected = sum(counts) / 6
    x = sum((count - expected) ** 2 for count in counts) / expected
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def is_suspicious(counts: Sequence[int]) -> bool:
    return chance_if_fair(counts) < _SIGNIFICANT


def detectable_bias(dice: int) -> float:
    """How much too often one face must come up for this many dice usually to show it."""
    return math.sqrt(5 * _DETECTABLE / dice)
