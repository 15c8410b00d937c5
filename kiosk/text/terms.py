"""The rules in force, and what they ask of the hammer."""

from kiosk.rules.hammer import needs_in
from kiosk.rules.options import STANDARD, Format, Rules
from kiosk.rules.state import State
from kiosk.text.language import tr, tr_plural
from kiosk.text.settings import meaning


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


def hammer_needs(state: State) -> str:
    """Empty unless this turn can decide the game."""
    win, tie, safety = needs_in(state)
    if safety:
        return tr("A cargo of {score} is safe.", score=safety)
    if win == 0:
        return tr("Has won already.")
    if win and tie:
        return tr("A cargo of {win} wins, and {tie} ties.", win=win, tie=tie)
    if win:
        return tr("A cargo of {score} wins.", score=win)
    return tr("A cargo of {score} ties.", score=tie) if tie else ""
