"""Whether a game's result is certain before its last turn has been played."""

from typing import NamedTuple

from kiosk.rules.contest import Contest, Stage
from kiosk.rules.options import Format, Rules, Stakes
from kiosk.rules.turn import Turn, possible_scores


class _Reach(NamedTuple):
    """The least and the most that a seat can finish with, in points or in rounds won."""

    least: int
    most: int


def _later_rounds(rules: Rules, contest: Contest) -> int | None:
    """None if the number is not known, or the game is not judged on what adds up over them."""
    if rules.counts_rounds:
        return rules.rounds - 1 - contest.round
    return 0 if contest.is_last_round(rules) else None


def _reach(rules: Rules, contest: Contest, place: int, later_rounds: int) -> _Reach:
    seat, top = contest.order[place], possible_scores(rules)[-1]
    has_played = place < len(contest.points)
    if rules.format is not Format.BEST_OF:
        total = contest.totals[seat]
        return _Reach(total, total + top * (later_rounds + (not has_played)))
    own = contest.points[place] if has_played else top
    may_take_round = all(own > other for n, other in enumerate(contest.points) if n != place)
    won = contest.rounds_won[seat]
    return _Reach(won, won + later_rounds + may_take_round)


def _may_throw_five_dice(contest: Contest, turn: Turn, place: int, later_rounds: int) -> bool:
    in_play = len(contest.points)
    return later_rounds > 0 or place > in_play or (place == in_play and not turn.banked)


def is_result_certain(contest: Contest, turn: Turn) -> bool:
    """Whether the winner and every stake would be the same, whatever is thrown or chosen."""
    rules, places = turn.rules, range(len(contest.order))
    if contest.stage is not Stage.ROUND or len(places) < 2:
        return False
    later_rounds = _later_rounds(rules, contest)
    if later_rounds is None or rules.stakes in (Stakes.GOLD, Stakes.ZERO_BUYS):
        return False
    reaches = [_reach(rules, contest, place, later_rounds) for place in places]
    last, *middle, first = sorted(places, key=reaches.__getitem__)
    rivals = last, *middle
    if any(reaches[rival].most >= reaches[first].least for rival in rivals):
        return False
    if rules.five_of_a_kind and any(
        _may_throw_five_dice(contest, turn, rival, later_rounds) for rival in rivals
    ):
        return False
    is_buyer_known = all(reaches[last].most < reaches[other].least for other in middle)
    return is_buyer_known or rules.stakes is not Stakes.LOW_BUYS
