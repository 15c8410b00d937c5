"""The rules in force, and what they ask of the hammer."""

from kiosk.rules.contest import Stage
from kiosk.rules.options import STANDARD, Format, Rules
from kiosk.rules.state import State
from kiosk.rules.turn import possible_scores
from kiosk.text.settings import meaning
from kiosk.text.words import counted


def aim_of(rules: Rules) -> str:
    if rules.format is Format.TOTAL:
        return f"Highest total after {counted(rules.rounds, 'round')}"
    if rules.format is Format.BEST_OF:
        return f"Most rounds won out of {rules.rounds}"
    return f"First to {rules.target}" if rules.format is Format.TARGET else meaning("format", "pot")


def rules_in_words(rules: Rules) -> list[str]:
    """The aim, the tie rule, then whatever else is not standard."""
    rules = rules.as_played()
    tie = meaning("tie", rules.tie)
    if rules.format is Format.TARGET and not rules.equal_turns:
        tie = "No ties: the game ends the moment someone gets there"
    elif rules.format is Format.POT and rules.tie == STANDARD.tie:
        tie = "A tie splits the pot"
    said = ("format", "rounds", "target", "tie", "names")
    others = [meaning(key, value) for key, value in rules.differences().items() if key not in said]
    return [f"{line}." for line in (aim_of(rules), tie, *others)]


def hammer_needs(state: State) -> str:
    """Found by trying each score in the engine. Empty unless this turn can decide the game."""
    contest, rules = state.contest, state.rules
    if state.over or state.stage is Stage.OPENING or len(state.players) == 1:
        return ""
    # While a berth is still wanted, "Needs 9" would be taken for a face.
    needs = "Cargo needed:" if state.turn.throws and not state.turn.has_crew else "Needs"
    wins, levels = [], []
    for score in possible_scores(rules):
        after = contest.after(rules, score)
        decided = after.stage > Stage.ROLL_OFF
        if state.stage is Stage.BUY_OFF:
            if contest.is_hammer and state.seat not in after.lowest:
                return f"{needs} {max(score, 2)} to be safe."
        elif decided and after.winners == (state.seat,):
            wins.append(score)
        elif contest.is_hammer and state.seat in (after.winners if decided else after.order):
            carried = rules.format is Format.POT and score == max(contest.points)
            if decided or after.stage is Stage.ROLL_OFF or carried:
                levels.append(score)
    if wins and not wins[0]:
        return "Has won already."
    parts = [
        f"{scores[0]} to {aim}"
        for scores, aim in ((wins, "win"), (levels, "tie"))
        if any(scores[:1])
    ]
    return f"{needs} {', '.join(parts)}." if parts else ""
