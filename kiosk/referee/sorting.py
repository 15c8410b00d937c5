"""The ways to sort a burst into dice that were thrown and dice that were only handled."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kiosk.referee import costs
from kiosk.referee.accounts import Account
from kiosk.referee.bursts import Burst, Dice, faces_of, side_of, vigour
from kiosk.referee.faces import chance_of_a_die
from kiosk.referee.habits import unlikeness
from kiosk.rules.turn import DICE
from vision.dice import Problem
from vision.tracker.landings import Arrival, Landing

_SURELY_A_DIE, _SURELY_A_ROLLED_DIE = 0.95, 0.998


class Sorting(NamedTuple):
    thrown: Dice
    moved: Dice
    """Dice that were in play already, and have kept their faces."""
    cost: float


def _chance_it_is_real(landing: Landing) -> float:
    die = landing.die
    if not die.problem:
        return 1
    # A mark that rolled in is a die, however odd it looks.
    rolled = vigour([landing]) * (landing.arrival is Arrival.TUMBLED)
    if die.problem is not Problem.UNCLEAR:
        return _SURELY_A_DIE + (_SURELY_A_ROLLED_DIE - _SURELY_A_DIE) * rolled
    return min(max(chance_of_a_die(die), 0.3 + 0.6 * rolled), _SURELY_A_DIE)


def _rolled(landing: Landing) -> float:
    return vigour([landing]) * (landing.arrival is not Arrival.FOUND)


def _as_thrown(landing: Landing) -> float:
    cost = costs.NEW_FACE - math.log(_chance_it_is_real(landing))
    return cost + costs.KNOCKED_YET_THROWN * (landing.arrival is Arrival.KNOCKED)


def _as_nothing(landing: Landing, burst: Burst) -> float:
    """The cost of ignoring it for a reason of its own, which may be infinite."""
    if landing.arrival is Arrival.KNOCKED:  # a banked die stays banked, whatever it now shows
        return costs.NEW_FACE
    reasons = [math.inf]
    if landing.outside:
        reasons.append(costs.OUTSIDE)
    if landing.id in burst.snatched:
        reasons.append(costs.SNATCHED)
    if landing.die.problem:
        reasons.append(-math.log(1 - _chance_it_is_real(landing)))
    return min(reasons)


def _in_hand(account: Account, burst: Burst) -> Counter[int]:
    return Counter(account.state.turn.loose) - account.lying(burst)


def _as_moved(account: Account, burst: Burst, dice: Dice) -> dict[int, float]:
    """By id, the cost for each die whose face is one that had left the tray."""
    just_lifted = Counter(burst.just_lifted)
    lifted = account.lifted(burst) | just_lifted
    moved, in_hand = {}, _in_hand(account, burst)
    for each in sorted(dice, key=lambda each: each.rolled):
        face = each.die.face
        if lifted[face] > 0:
            untimely = bool(in_hand) and face not in in_hand
            put_back = costs.PUT_BACK + costs.PUT_BACK_BEFORE_THROWING * untimely
            moved[each.id] = costs.SLID if just_lifted[face] > 0 or burst.is_found else put_back
            lifted[face] -= 1
            just_lifted[face] -= 1
    return moved


def _put_back(account: Account, burst: Burst, dice: Dice) -> float:
    """For dice with their old faces, beyond what each costs by itself."""
    faces, turn = faces_of(dice), account.latest_turn
    if burst.is_found or Counter(faces) <= Counter(burst.just_lifted):
        return 0
    if faces == turn.loose:
        habit = account.habits[account.state.seat].vigour if account.state.turn.throws else None
        gentle = 0 if habit is None else 1 - habit
        must_throw = bool(account.state.turn.throws and not turn.has_crew)
        added = costs.PUT_BACK_BY_A_CUP_PLAYER * gentle + costs.PUT_BACK_WITH_NO_CHOICE * must_throw
        return costs.PUT_BACK_LATER + added
    if len(dice) == DICE:
        return costs.FIVE_PUT_BACK
    in_hand = Counter(account.state.turn.loose) - account.unbanked(burst)
    is_one_of_several = faces[0] in in_hand and in_hand.total() > 1
    is_usual = (len(dice) == 1 and not is_one_of_several) or faces == tuple(sorted(turn.banked))
    return costs.PUT_BACK_LATER if is_usual else costs.ODD_DICE_PUT_BACK


def _dropped(account: Account, burst: Burst, dice: Dice) -> float:
    """For dice with new faces that were not meant as a throw."""
    state = account.state
    if burst.is_found:  # any banked dice among them have kept their faces
        banked = Counter(faces_of(dice)) & Counter(state.turn.banked)
        return (costs.SLID - costs.NEW_FACE) * banked.total()
    if len(dice) == 1:
        is_due = state.dice_to_throw == 1 or _in_hand(account, burst)
        lone = costs.LONE_DIE_WHEN_DUE if is_due else costs.LONE_DIE
        return lone + costs.DROPPED_VIGOROUSLY / 2 * vigour(dice)
    lying = account.lying(burst)
    rethrow = state.cargo_waiting and lying == Counter(state.turn.banked)
    if state.turn.throws and (rethrow or not state.cargo_waiting) and len(dice) < DICE:
        cost = costs.DROPPED_IN_MID_TURN
    elif len(dice) < DICE:
        unhurried = state.cargo_waiting * (1 - burst.haste)
        cost = costs.SOME_DROPPED + costs.DROPPED_AT_LEISURE * unhurried
    elif state.turn.throws and not state.cargo_waiting:
        cost = costs.DROPPED_IN_MID_TURN
    else:
        by_another = unlikeness(side_of(dice), account.last_arm)
        cost = costs.FIVE_DROPPED + costs.DROPPED_BY_ANOTHER * by_another
        cost += costs.FIVE_DROPPED_AT_LEISURE * (1 - burst.haste)
    return cost + costs.DROPPED_VIGOROUSLY * vigour(dice)


def as_handling(account: Account, burst: Burst) -> Sorting:
    """The cheapest way in which none of it was thrown."""
    nothing = {each.id: _as_nothing(each, burst) for each in burst.dice}
    dice = tuple(each for each in burst.dice if nothing[each.id] > costs.SNATCHED)
    cost = sum(nothing[each.id] for each in burst.dice if each not in dice)
    if not dice:
        return Sorting((), (), cost)
    dropped = Sorting((), (), cost + len(dice) * costs.NEW_FACE + _dropped(account, burst, dice))
    if len(moved := _as_moved(account, burst, dice)) < len(dice):
        return dropped
    cost += costs.ROLLED_TO_THE_SAME_FACE * sum(map(_rolled, dice))
    put_back = Sorting((), dice, cost + sum(moved.values()) + _put_back(account, burst, dice))
    return min(put_back, dropped, key=lambda sorting: sorting.cost)


def as_throwing(account: Account, burst: Burst) -> Iterator[Sorting]:
    """For each number of dice thrown, the likeliest choice of them."""
    moved = _as_moved(account, burst, burst.dice)

    def as_handled(each: Landing) -> float:
        cost = moved.get(each.id, costs.NEW_FACE + costs.SPARE)
        usual = each.die.face in account.state.turn.banked and cost == costs.SLID
        cost += costs.ODD_DIE_BESIDE_A_THROW * (each.id in moved and not (usual or burst.is_found))
        return cost + costs.ROLLED_YET_NOT_THROWN * _rolled(each)

    ignored = {each.id: min(as_handled(each), _as_nothing(each, burst)) for each in burst.dice}
    dice = tuple(sorted(burst.dice, key=lambda each: ignored[each.id] - _as_thrown(each)))
    for count in range(len(dice)):
        others, thrown = dice[:count], dice[count:]
        handled = [each for each in others if ignored[each.id] < _as_nothing(each, burst)]
        cost = sum(ignored[each.id] for each in others) + sum(map(_as_thrown, thrown))
        placed = sum(each.arrival is Arrival.PLACED for each in thrown)
        cost += costs.STILL_BESIDE_ROLLERS * placed * max(map(_rolled, thrown))
        slid = tuple(each for each in handled if each.id in moved)
        if handled and not burst.is_found:  # found dice did not all come at once
            cost += costs.BESIDE_A_THROW + costs.BESIDE_A_GENTLE_THROW * (1 - vigour(thrown))
        yield Sorting(thrown, slid, cost)
        for knocked, rival in product(others, thrown):
            if knocked.arrival is Arrival.KNOCKED and rival.was == knocked.was is not None:
                further = costs.KNOCKED_FURTHER * (rival.travelled - knocked.travelled)
                swapped = tuple(knocked if each is rival else each for each in thrown)
                yield Sorting(swapped, slid, cost + further)
