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


def fairness(counts: Sequence[int]) -> str:
    dice = sum(counts)
    if dice < ENOUGH_DICE:
        return f"Too few throws to tell: {dice} real dice so far, and the test needs {ENOUGH_DICE}."
    if chance_if_fair(counts) < _SIGNIFICANT:
        return f"Suspicious: over {dice:,} dice, a fair set is this uneven less than 1 time in 100."
    lopsided = math.sqrt(5 * _DETECTABLE / dice)
    power = f"A face that came up {lopsided:.0%} too often would usually show."
    return f"No sign of bias in {dice:,} dice. {power}"
