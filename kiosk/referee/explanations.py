"""Every way in which the hypotheses can go on, given one more burst."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kiosk.referee.bursts import Burst, faces_of, ids_of
from kiosk.referee.chances import Chance, people
from kiosk.referee.evidence import Handful
from kiosk.referee.handling import as_handling
from kiosk.referee.hypotheses import Doubt, Entry, Hypothesis, Remark, go_of
from kiosk.referee.leftovers import Leftovers
from kiosk.referee.sorting import Case, Sorting, sortings
from kiosk.referee.throwing import as_throwing
from kiosk.rules.events import Source

LEAST_SHARE = 1e-4
"""A hypothesis with less than this share of the likeliest one's chance is forgotten."""


def _after_several_throws(case: Case) -> Iterator[Hypothesis]:
    """The camera was away, and the turn cannot be pieced together from the dice that it finds."""
    start, burst, state = case.start, case.burst, case.start.state
    if burst.away and case.dice and state.person_to_play:
        entry = Entry(burst.number, go_of(state), state.seat, faces_of(case.dice), burst.rested)
        entries = (*start.entries, entry._replace(remark=Remark(Doubt.UNSEEN)))
        lost = start.times(case.chance * people("while_away", burst.away, "several_throws"))
        yield replace(lost, entries=entries, part=None, in_play=ids_of(burst.dice), slips=2)


def explanations(beam: Sequence[Hypothesis], burst: Burst, source: Source) -> list[Hypothesis]:
    found: list[Hypothesis] = []
    sorted_for: dict[object, list[tuple[Sorting, Handful]]] = {}
    least = 0.0
    for earlier in beam:
        start = replace(earlier, chance=Chance(earlier.chance.p), explained=earlier.reasons)
        left = Leftovers.of(start, burst)
        if (key := frozenset(left.crew_out.items())) not in sorted_for:
            ways = sortings(burst, left.crew_out)
            sorted_for[key] = [(w, Handful.of(w.dice or burst.dice, burst, w.moved)) for w in ways]
        for (dice, moved, chance), handful in sorted_for[key]:
            if start.chance.p * chance.p >= least:
                case = Case(start, burst, dice, moved, chance, handful, left, least)
                found += (
                    new := [
                        *as_handling(case),
                        *as_throwing(case, source),
                        *_after_several_throws(case),
                    ]
                )
                least = max([least, *(each.chance.p * LEAST_SHARE for each in new)])
    return found
