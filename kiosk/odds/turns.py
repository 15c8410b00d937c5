"""Every way that one turn can go, enumerated through the engine in exact fractions."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from kiosk.odds.advice import RETHROW, STAND, Choice
from kiosk.rules.contest import FIVE_ALIKE
from kiosk.rules.options import Rules
from kiosk.rules.turn import THROWS, Faces, Turn

Next = Turn | int
"""A turn that goes on, or the points on which it ended."""
Spread = dict[int, Fraction]
"""The chance of each ending."""


@cache
def _throws(dice: int) -> list[tuple[Faces, int]]:
    """Each sorted throw, with how many ways it can fall."""
    return [
        (faces, factorial(dice) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, 7), dice)
    ]


def essence(turn: Turn) -> Next:
    """The turn without whatever cannot matter to how it ends."""
    if not turn.throws_left:
        return FIVE_ALIKE if turn.five_alike else turn.score
    cargo = turn.loose if turn.has_crew else ()
    return Turn(turn.rules, turn.throws, turn.banked, cargo, limit=turn.limit)


def choices(turn: Turn) -> tuple[Choice, ...]:
    if not turn.has_crew:
        return (RETHROW,)
    if turn.unbeatable:
        return (STAND,)
    return (STAND, RETHROW, *(Choice(False, face) for face in turn.keepable))


def leads_to(turn: Turn, choice: Choice) -> dict[Next, Fraction]:
    if choice.stand:
        return {turn.score: Fraction(1)}
    if choice.keep:
        turn = turn.keeping(choice.keep)
    return _thrown(replace(turn, loose=turn.kept))


@cache
def _thrown(turn: Turn) -> dict[Next, Fraction]:
    ways = Counter[Next]()
    for faces, count in _throws(turn.dice_to_throw):
        ways[essence(turn.after(faces))] += count
    total = ways.total()
    return {following: Fraction(count, total) for following, count in ways.items()}


@cache
def all_turns(rules: Rules, limit: int = THROWS) -> tuple[Turn, ...]:
    """Every turn that is still open, from the fewest throws to the most."""
    found = [Turn(rules, limit=limit)]
    seen = set(found)
    for turn in found:
        for choice in choices(turn):
            fresh = [t for t in leads_to(turn, choice) if isinstance(t, Turn) and t not in seen]
            seen.update(fresh)
            found += fresh
    return tuple(found)


def points_of(ending: int) -> int:
    return 0 if ending == FIVE_ALIKE else ending


def mean(spread: Spread) -> Fraction:
    return sum((chance * points_of(ending) for ending, chance in spread.items()), Fraction())


class Play:
    """One way of playing a turn. With no `rule`, the way that gives the most points on average."""

    def __init__(
        self, rules: Rules, rule: Callable[[Turn], Choice] | None = None, limit: int = THROWS
    ) -> None:
        self.choice: dict[Turn, Choice] = {}
        self._spreads: dict[Turn, Spread] = {}
        for turn in reversed(all_turns(rules, limit)):
            open_to = choices(turn)
            if rule and len(open_to) > 1:
                open_to = (rule(turn),)
            spreads = {choice: self.after(turn, choice) for choice in open_to}
            self.choice[turn] = max(spreads, key=lambda choice: mean(spreads[choice]))
            self._spreads[turn] = spreads[self.choice[turn]]
        self.spread = self._spreads[Turn(rules, limit=limit)]

    def after(self, turn: Turn, choice: Choice) -> Spread:
        """How the turn ends if this choice is made now."""
        spread: Spread = defaultdict(Fraction)
        for following, chance in leads_to(turn, choice).items():
            endings = self._spreads[following] if isinstance(following, Turn) else {following: 1}
            for ending, share in endings.items():
                spread[ending] += chance * share
        return dict(spread)


def crew_by_throw(rules: Rules) -> list[Fraction]:
    """The chance that the crew is completed on each throw."""
    reached: dict[Next, Fraction] = defaultdict(Fraction, {Turn(rules): Fraction(1)})
    crews: dict[int, Fraction] = defaultdict(Fraction)
    for turn in all_turns(rules):
        for following, chance in () if turn.has_crew else leads_to(turn, RETHROW).items():
            reached[following] += reached[turn] * chance
            if following.has_crew if isinstance(following, Turn) else points_of(following):
                crews[turn.throws] += reached[turn] * chance
    return [crews[throw] for throw in sorted(crews)]
