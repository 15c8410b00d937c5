"""The rules in force, and what they ask of the hammer."""

from kiosk.rules.hammer import Needs, needs_in
from kiosk.rules.options import STANDARD, Format, Rules
from kiosk.rules.state import State
from kiosk.text.language import for_tr, tr, tr_plural
from kiosk.text.settings import meaning
from kiosk.text.words import sentences


def aim_of(rules: Rules) -> str:
    if rules.format is Format.TOTAL:
        return tr_plural(
            "Highest total after {n} round.", "Highest total after {n} rounds.", rules.rounds
        )
    if rules.format is Format.BEST_OF:
        return tr("Most rounds won out of {rounds}.", rounds=rules.rounds)
    if rules.format is Format.TARGET:
        return tr("First to {target}.", target=rules.target)
    return meaning("format", rules.format)


def rules_in_words(rules: Rules) -> list[str]:
    """The aim, what is at stake, the tie rule, then whatever else is not standard."""
    rules = rules.as_played()
    tie = meaning("tie", rules.tie)
    if rules.format is Format.TARGET and not rules.equal_turns:
        tie = tr("No ties: the game ends the moment someone gets there.")
    elif rules.format is Format.POT and rules.tie == STANDARD.tie:
        tie = tr("A tie splits the pot.")
    elif rules.format is Format.WHO_BUYS:
        tie = tr("The last two play a final: the lower score gets a horse, and two horses buy.")
    said = ("format", "rounds", "target", "tie", "names")
    others = {key: meaning(key, own) for key, own in rules.differences().items() if key not in said}
    stakes = [others.pop("stakes")] if "stakes" in others else []
    return [aim_of(rules), *stakes, tie, *others.values()]


def _needs_not_to_buy(needs: Needs) -> str:
    wordings = (
        (needs.safety, for_tr("A cargo of {score} is safe.")),
        (needs.give_horse, for_tr("A cargo of {score} gives a horse.")),
        (needs.no_horse, for_tr("A cargo of {score} avoids a horse.")),
        (needs.tie, for_tr("A cargo of {score} ties.")),
    )
    return sentences(*(tr(words, score=score) for score, words in wordings if score))


def hammer_needs(state: State) -> str:
    """Empty unless this turn can decide who wins, who is safe or who gets a horse."""
    needs = needs_in(state)
    if needs.safety or state.rules.format is Format.WHO_BUYS:
        return _needs_not_to_buy(needs)
    win, tie = needs.win, needs.tie
    if win == 0:
        return tr("Has won already.")
    if win and tie:
        return tr("A cargo of {win} wins, and {tie} ties.", win=win, tie=tie)
    if win:
        return tr("A cargo of {score} wins.", score=win)
    return tr("A cargo of {score} ties.", score=tie) if tie else ""
