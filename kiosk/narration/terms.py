"""The rules in force, and what they ask of the hammer."""

from kiosk.narration.words import counted
from kiosk.rules.contest import Stage
from kiosk.rules.options import STANDARD, Rules, meaning
from kiosk.rules.state import State
from kiosk.rules.turn import possible_scores


def aim_of(rules: Rules) -> str:
    if rules.format == "total":
        return f"Highest total after {counted(rules.rounds, 'round')}"
    if rules.format == "best-of":
        return f"Most rounds won out of {rules.rounds}"
    return f"First to {rules.target}" if rules.format == "target" else meaning("format", "pot")


def rules_in_words(rules: Rules) -> list[str]:
    """The aim, the tie rule, then whatever else is not standard."""
    rules = rules.as_played()
    tie = meaning("tie", rules.tie)
    if rules.format == "target" and not rules.equal_turns:
        tie = "No ties: the game ends the moment someone gets there"
    elif rules.format == "pot" and rules.tie == STANDARD.tie:
        tie = "A tie splits the pot"
    said = ("format", "rounds", "target", "tie", "names")
    others = [meaning(key, value) for key, value in rules.differences().items() if key not in said]
    return [f"{line}." for line in (aim_of(rules), tie, *others)]


def hammer_needs(state: State) -> str:
    """Found by trying each score in the engine. Empty unless this turn can decide the game."""
    contest, rules = state.contest, state.rules
    if state.over or state.stage is Stage.OPENING or len(state.players) == 1:
        return ""
    wins, levels = [], []
    for score in possible_scores(rules):
        after = contest.after(rules, score)
        decided = after.stage > Stage.ROLL_OFF
        if state.stage is Stage.BUY_OFF:
            if contest.is_hammer and state.seat not in after.lowest:
                return f"Needs {max(score, 2)} to be safe."
        elif decided and after.winners == (state.seat,):
            wins.append(score)
        elif contest.is_hammer and state.seat in (after.winners if decided else after.order):
            carried = rules.format == "pot" and score == max(contest.points)
            if decided or after.stage is Stage.ROLL_OFF or carried:
                levels.append(score)
    if wins and not wins[0]:
        return "Has won already."
    parts = [
        f"{scores[0]} to {aim}"
        for scores, aim in ((wins, "win"), (levels, "tie"))
        if any(scores[:1])
    ]
    return f"Needs {', '.join(parts)}." if parts else ""
