"""What happened, in a player's words. The scoreboard and the terminal share these."""

from collections.abc import Sequence

from kiosk.rules.game import Roll, Step
from kiosk.rules.state import Score, State
from kiosk.rules.turn import BERTH_NAMES, BERTHS, MIDNIGHT, Faces, Turn

_NAME_OF = dict(zip(BERTHS, BERTH_NAMES, strict=True))


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def spaced(faces: Faces) -> str:
    return " ".join(map(str, faces))


def _sent_back(turn: Turn) -> str:
    missing, *later = BERTHS[len(turn.banked) :]
    early = [f"the {face}" for face in later if face in turn.loose]
    if not early:
        return ""
    verb = "goes" if len(early) == 1 else "go"
    return f"{listed(early).capitalize()} {verb} back: no {_NAME_OF[missing]} yet."


def explain_roll(roll: Roll) -> str:
    """What banked, why a 5 or 4 went back, and what is still needed."""
    turn = roll.after
    banked = [_NAME_OF[face] for face in turn.banked[len(roll.before.banked) :]]
    parts = [f"{listed(banked)} banked." if banked else "" if turn.has_crew else "Nothing banked."]
    if turn.has_crew:
        parts.append(f"Cargo {turn.score}{': midnight!' if turn.score == MIDNIGHT else '.'}")
    else:
        parts.append(_sent_back(turn))
        if turn.throws_left:
            needed = [f"a {face} ({_NAME_OF[face]})" for face in BERTHS[len(turn.banked) :]]
            parts.append(f"Still needs {', then '.join(needed)}.")
        else:
            parts.append("No crew, so no cargo.")
    return " ".join(filter(None, parts))


def explain_score(score: Score, state: State) -> str:
    return f"{state.players[score.seat].name} scores {score.points}."


def explain_step(step: Step) -> str:
    return " ".join(
        explain_roll(outcome) if isinstance(outcome, Roll) else explain_score(outcome, step.after)
        for outcome in step.outcomes()
    )


def explain_result(state: State) -> str:
    names = [state.players[seat].name for seat in state.winners]
    best = max(state.totals)
    if len(state.players) == 1:
        return f"{names[0]} finishes with {best}."
    return (
        f"{names[0]} wins with {best}!" if len(names) == 1 else f"{listed(names)} draw on {best}."
    )
