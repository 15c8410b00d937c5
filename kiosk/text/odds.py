"""Advice in a player's words."""

from collections.abc import Sequence

from kiosk.odds import fairness
from kiosk.odds.advice import Advice, Chance, Choice, Merit, Review
from kiosk.rules.contest import Stage
from kiosk.rules.state import State

_CERTAIN = 1e-9


def percent(chance: float, exact: bool = True, roughly: str = "~") -> str:
    """Never 0% or 100% for what could still go the other way. `roughly` marks an estimate."""
    if exact and not _CERTAIN < chance < 1 - _CERTAIN:
        return f"{round(chance):.0%}"
    mark = "" if exact else roughly
    if not 0.005 <= chance <= 0.995:
        return f"{mark}{'<1%' if chance < 0.5 else '>99%'}"
    return f"{mark}{min(max(chance, 0.01), 0.99):.0%}"


def name_of_choice(choice: Choice) -> str:
    return "Stand" if choice.stand else f"Keep the {choice.keep}" if choice.keep else "Rethrow"


def _prospects(chance: Chance, exact: bool, roughly: str) -> str:
    parts = {"win": chance.win, "draw": chance.draw}
    if exact and (sure := [word for word, part in parts.items() if part > 1 - _CERTAIN]):
        return sure[0]
    if exact and chance.share < _CERTAIN:
        return "lose"
    shown = {word: part for word, part in parts.items() if part >= 0.005} or {"win": chance.win}
    return ", ".join(f"{word} {percent(part, exact, roughly)}" for word, part in shown.items())


def hint_lines(state: State, advice: Advice, roughly: str = "~") -> list[str]:
    """The best choice, then standing or else the next best."""
    if len(advice.options) < 2 or state.stage is Stage.BUY_OFF:
        return []
    best, *others = advice.options
    other = next((option for option in others if option.choice.stand), others[0])
    by_points = abs(best.chance.share - other.chance.share) < 1e-12
    return [
        f"{name_of_choice(option.choice)}: "
        + (
            f"{option.points:.1f} on average."
            if by_points
            else f"{_prospects(option.chance, advice.exact, roughly)}."
        )
        for option in (best, other)
    ]


def luck_in_words(merit: Merit, exact: bool, solo: bool) -> str:
    share = "" if solo else f", {'' if exact else '~'}{merit.luck_share:+.0%}"
    return f"{merit.luck_points:+.1f} points{share}"


def waste_in_words(merit: Merit, exact: bool, solo: bool) -> str:
    if merit.wasted_points < 0.05 and merit.wasted_share < 0.0005:
        return "nothing"
    share = "" if solo else f", {'' if exact else '~'}{merit.wasted_share:.1%}"
    return f"{merit.wasted_points:.1f} points{share}"


def verdict(state: State, review: Review) -> str:
    """Who was luckiest, and who chose best."""
    if len(state.players) == 1:
        return f"Luck: {luck_in_words(review.merits[0], review.exact, solo=True)}."
    merits = dict(zip(state.players, review.merits, strict=True))
    lucky = max(merits, key=lambda player: merits[player].luck_points)
    least = min(merit.wasted_share for merit in review.merits)
    wise = [player.name for player, merit in merits.items() if merit.wasted_share < least + 0.0005]
    chose = "Nobody chose better than anyone else." if len(wise) == len(merits) else ""
    return f"Luckiest: {lucky.name}. " + (chose or f"Chose best: {', '.join(wise)}.")


def explain_fairness(counts: Sequence[int]) -> str:
    dice, enough = sum(counts), fairness.ENOUGH_DICE
    if dice < enough:
        return f"Too few throws to tell: {dice} real dice so far, and the test needs {enough}."
    if fairness.is_suspicious(counts):
        return f"Suspicious: over {dice:,} dice, a fair set is this uneven less than 1 time in 100."
    bias = fairness.detectable_bias(dice)
    power = f"A face that came up {bias:.0%} too often would usually show."
    return f"No sign of bias in {dice:,} dice. {power}"
