"""Advice in a player's words."""

from collections.abc import Sequence

from kiosk.odds import fairness
from kiosk.odds.advice import Advice, Chance, Choice, Merit, Review
from kiosk.rules.contest import Stage
from kiosk.rules.options import Format
from kiosk.rules.state import State
from kiosk.text.language import tr
from kiosk.text.words import decimal, grouped, named, sentences

_CERTAIN = 1e-9


def percent(chance: float, exact: bool = True, roughly: str = "~") -> str:
    """Never 0% or 100% for what could still go the other way. `roughly` marks an estimate."""
    if exact and not _CERTAIN < chance < 1 - _CERTAIN:
        return f"{round(chance):.0%}"
    if not 0.005 <= chance <= 0.995:  # a bound is rough already, so it takes no mark
        return "<1%" if chance < 0.5 else ">99%"
    mark = "" if exact else roughly
    return f"{mark}{min(max(chance, 0.01), 0.99):.0%}"


def name_of_choice(choice: Choice) -> str:
    if choice.keep:
        return tr("Keep the {face}", face=choice.keep)
    return tr("Stand") if choice.stand else tr("Rethrow")


def _prospects(choice: str, chance: Chance, exact: bool, roughly: str) -> str:
    if exact and chance.win > 1 - _CERTAIN:
        return tr("{choice}: win.", choice=choice)
    if exact and chance.draw > 1 - _CERTAIN:
        return tr("{choice}: draw.", choice=choice)
    if exact and chance.share < _CERTAIN:
        return tr("{choice}: lose.", choice=choice)
    win, draw = (percent(part, exact, roughly) for part in (chance.win, chance.draw))
    if chance.draw < 0.005:
        return tr("{choice}: win {win}.", choice=choice, win=win)
    if chance.win < 0.005:
        return tr("{choice}: draw {draw}.", choice=choice, draw=draw)
    return tr("{choice}: win {win}, draw {draw}.", choice=choice, win=win, draw=draw)


def _prospects_of_buying(choice: str, chance: Chance, exact: bool, roughly: str) -> str:
    if exact and chance.win > 1 - _CERTAIN:
        return tr("{choice}: safe.", choice=choice)
    if exact and chance.win < _CERTAIN:
        return tr("{choice}: buy.", choice=choice)
    return tr("{choice}: buy {buy}.", choice=choice, buy=percent(1 - chance.win, exact, roughly))


def hint_lines(state: State, advice: Advice, roughly: str = "~") -> list[str]:
    """The best choice, then standing or else the next best."""
    if len(advice.options) < 2 or state.stage is Stage.BUY_OFF:
        return []
    best, *others = advice.options
    other = next((option for option in others if option.choice.stand), others[0])
    options = [(name_of_choice(option.choice), option) for option in (best, other)]
    if abs(best.chance.share - other.chance.share) < 1e-12:
        return [
            tr("{choice}: {points} on average.", choice=choice, points=decimal(option.points))
            for choice, option in options
        ]
    in_words = _prospects_of_buying if state.rules.format is Format.WHO_BUYS else _prospects
    return [in_words(choice, option.chance, advice.exact, roughly) for choice, option in options]


def luck_in_words(merit: Merit, exact: bool, solo: bool) -> str:
    points = tr("{points} points", points=decimal(merit.luck_points, signed=True))
    return points if solo else f"{points}, {'' if exact else '~'}{merit.luck_share:+.0%}"


def waste_in_words(merit: Merit, exact: bool, solo: bool) -> str:
    if merit.wasted_points < 0.05 and merit.wasted_share < 0.0005:
        return tr("nothing")
    points = tr("{points} points", points=decimal(merit.wasted_points))
    return (
        points if solo else f"{points}, {'' if exact else '~'}{decimal(merit.wasted_share * 100)}%"
    )


def verdict(state: State, review: Review) -> str:
    """Who was luckiest, and of the people who had a real choice, who chose best."""
    if len(state.players) == 1:
        return tr("Luck: {luck}.", luck=luck_in_words(review.merits[0], review.exact, solo=True))
    merits = dict(enumerate(review.merits))
    lucky = max(merits, key=lambda seat: merits[seat].luck_points)
    choosers = (seat for seat in merits if merits[seat].choices and state.players[seat].is_person)
    wasted = {seat: merits[seat].wasted_share for seat in choosers}
    least = min(wasted.values(), default=0)
    wise = [seat for seat, share in wasted.items() if share < least + 0.0005]
    stands_out = len(wise) < len(wasted) or (len(wise) == 1 and least < 0.0005)
    chose = tr("Chose best: {names}.", names=named(state, wise)) if stands_out else ""
    return sentences(tr("Luckiest: {name}.", name=named(state, [lucky])), chose)


def explain_fairness(counts: Sequence[int]) -> str:
    dice, enough = sum(counts), fairness.ENOUGH_DICE
    if dice < enough:
        return tr(
            "Too few throws to tell: {dice} real dice so far, and the test needs {enough}.",
            dice=dice,
            enough=enough,
        )
    if fairness.is_suspicious(counts):
        return tr(
            "Suspicious: over {dice} dice, a fair set is this uneven less than 1 time in 100.",
            dice=grouped(dice),
        )
    return tr(
        "No sign of bias in {dice} dice. A face that came up {bias} too often would usually show.",
        dice=grouped(dice),
        bias=format(fairness.detectable_bias(dice), ".0%"),
    )
