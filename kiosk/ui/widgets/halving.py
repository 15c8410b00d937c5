"""Where to cut a row of keys in two, again and again, so that the likely ones take few cuts."""

from collections.abc import Sequence
from itertools import accumulate


def best_cuts(weights: Sequence[float]) -> dict[range, int]:
    """For each run of keys, where its second part starts. It is Knuth's optimal search tree."""
    count, sums = len(weights), [0, *accumulate(weights)]
    costs = {(key, key + 1): 0.0 for key in range(count)}
    cuts: dict[range, int] = {}
    for length in range(2, count + 1):
        for start in range(count - length + 1):
            stop = start + length
            low = cuts.get(range(start, stop - 1), start + 1)
            high = cuts.get(range(start + 1, stop), start + 1)
            cost, cuts[range(start, stop)] = min(
                (costs[start, cut] + costs[cut, stop], cut)
                for cut in range(min(low, high), max(low, high) + 1)
            )
            costs[start, stop] = cost + sums[stop] - sums[start]
    return cuts
