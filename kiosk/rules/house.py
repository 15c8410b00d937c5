"""How the `house` computer plays."""

from kiosk.rules.contest import Contest, Stage
from kiosk.rules.options import Format, Rules
from kiosk.rules.state import State

_GOOD_CARGO = 7
_EVERY_ROUND_DECIDES = Format.POT, Format.BEST_OF, Format.WHO_BUYS


def _to_keep_level(rules: Rules, contest: Contest) -> int | None:
    """The least cargo that does not leave it behind, in a leg that decides something."""
    if contest.stage is Stage.BUY_OFF:
        return min(contest.points, default=0)
    if contest.stage is Stage.ROLL_OFF or rules.format in _EVERY_ROUND_DECIDES:
        return max(contest.points, default=0)
    if rules.format is Format.TOTAL and contest.is_last_round(rules):
        return max([contest.totals[seat] for seat in contest.lineup]) - contest.totals[contest.seat]
    return None


def least_cargo(rules: Rules, contest: Contest) -> int:
    """It stands on this or more, and otherwise throws both dice again."""
    level = _to_keep_level(rules, contest)
    if level is None:
        return _GOOD_CARGO
    return level if contest.is_hammer else max(level, _GOOD_CARGO)


def house_stands(state: State) -> bool:
    """Whether it stands now. If not, it throws."""
    turn = state.turn
    return state.cargo_waiting and (
        turn.unbeatable or turn.score >= least_cargo(state.rules, state.contest)
    )
