"""What a move did, and how a game ended."""

from kiosk.rules import stakes
from kiosk.rules.contest import Stage
from kiosk.rules.events import Join, Keep, Leave, Pass, Rename, Source, Throw
from kiosk.rules.game import Roll, Step
from kiosk.rules.options import Format, Stakes
from kiosk.rules.state import Opening, Score, State
from kiosk.rules.turn import MIDNIGHT, PAIR_BONUS, STRAIGHT_BONUS, Turn
from kiosk.text.settings import berth_names
from kiosk.text.words import counted, listed, named, sentences, spaced

_REMARKS = {MIDNIGHT: ": midnight!", PAIR_BONUS: ": a pair!", STRAIGHT_BONUS: ": a straight!"}
_LEGS = {Stage.OPENING: "Throw for first", Stage.ROLL_OFF: "Roll-off", Stage.BUY_OFF: "Who buys"}


def name_of_leg(stage: Stage, number: int) -> str:
    return _LEGS.get(stage, f"Round {number + 1}")


def _sent_back(turn: Turn) -> str:
    aboard = len(turn.banked)
    early = [f"the {face}" for face in turn.rules.berths[aboard + 1 :] if face in turn.known_loose]
    if not early:
        return ""
    verb = "goes" if len(early) == 1 else "go"
    return f"{listed(early).capitalize()} {verb} back: no {berth_names(turn.rules)[aboard]} yet."


def explain_roll(roll: Roll) -> str:
    """What banked, why a die went back, and what is still needed."""
    turn = roll.after
    names, aboard = berth_names(turn.rules), len(turn.banked)
    if turn.five_alike:
        return "Five of a kind!"
    banked = names[len(roll.before.banked) : aboard]
    news = f"{listed(banked)} banked." if banked else "" if turn.has_crew else "Nothing banked."
    if turn.has_crew:
        return sentences(news, f"Cargo {turn.score}{_REMARKS.get(turn.score, '.')}")
    if not turn.throws_left:
        return sentences(news, _sent_back(turn), "Bust!" if turn.bust else "No crew, so no cargo.")
    needed = [f"a {face} ({name})" for face, name in zip(turn.rules.berths, names, strict=True)]
    return sentences(news, _sent_back(turn), f"Still needs {', then '.join(needed[aboard:])}.")


def explain_score(score: Score, state: State) -> str:
    name = state.players[score.seat].name
    return (
        f"{name} throws five alike." if score.turn.five_alike else f"{name} scores {score.points}."
    )


def explain_outcome(outcome: Opening | Roll | Score, state: State) -> str:
    if isinstance(outcome, Opening):
        return f"{state.players[outcome.seat].name} throws a {outcome.face}."
    return explain_roll(outcome) if isinstance(outcome, Roll) else explain_score(outcome, state)


def _end_of_round(before: State, after: State) -> str:
    rules, best = after.rules, after.round_winners[-1]
    if rules.format is Format.POT and after.round > before.round:
        return f"A tie: everyone antes again, and the pot is {stakes.pot(after)}."
    if rules.stakes is Stakes.GOLD:
        if len(best) > 1:
            return "A tied round: its gold carries."
        pieces = stakes.gold(after)[0][best[0]] - stakes.gold(before)[0][best[0]]
        return f"{named(after, best)} takes {counted(pieces, 'gold piece')}."
    if rules.format is Format.BEST_OF:
        return f"{named(after, best)} takes the round." if len(best) == 1 else "The round is tied."
    return ""


def explain_consequences(step: Step) -> str:
    """What a move meant beyond its own turn: stakes, and who plays on."""
    before, after = step.before, step.after
    parts = []
    if after.rules.stakes is Stakes.ZERO_BUYS and stakes.drinks(after) != stakes.drinks(before):
        parts.append(f"{before.player.name} buys the drinks." if step.roll else "")
    if len(after.round_winners) > len(before.round_winners):
        parts.append(_end_of_round(before, after))
    if after.contest != before.contest and not step.is_seating and not after.contest.points:
        who = named(after, after.contest.order)
        if after.stage is Stage.OPENING:
            parts.append(f"{who} tie, and throw again.")
        elif after.stage is Stage.ROLL_OFF:
            parts.append(f"{who} tie: one more turn each.")
        elif after.stage is Stage.BUY_OFF:
            parts.append(f"{who} are lowest: one more turn each to see who buys.")
        elif before.stage is Stage.OPENING:
            parts.append(f"{after.player.name} starts.")
    return sentences(*parts)


def explain_step(step: Step) -> str:
    match step.move:
        case Keep(face):
            news = f"The {face} stays."
        case Join(player):
            news = f"{player.name} joins."
        case Rename(seat, player):
            news = f"{step.before.players[seat].name} is now {player.name}."
        case Leave(seat):
            news = f"{step.after.players[seat].name} leaves."
        case Pass():
            news = f"{step.before.player.name} passes the dice on, and scores 0."
        case _:
            news = sentences(*(explain_outcome(each, step.after) for each in step.outcomes()))
    return sentences(news, explain_consequences(step))


def summary_of(step: Step) -> str:
    """A throw or a whole turn, in a word or two."""
    if isinstance(step.move, Throw) and step.source is not Source.REPORTED:
        return spaced(tuple(sorted(step.move.faces)))
    turn = step.roll.after if step.roll else step.after.scores[-1].turn
    if turn.five_alike:
        return "five of a kind"
    if turn.has_crew:
        return f"cargo {turn.score}"
    if not step.roll:
        return "no crew"
    banked = berth_names(turn.rules)[len(step.roll.before.banked) : len(turn.banked)]
    return listed(banked) if banked else "nothing banked"


def how_it_was_won(state: State) -> str:
    """The words that follow the winners' names."""
    winners, rules = state.winners, state.rules
    total, won = state.totals[winners[0]], state.contest.rounds_won[winners[0]]
    deciding = [score for score in state.scores if score.stage is not Stage.BUY_OFF]
    if rules.format is Format.POT:
        return f"{'takes' if len(winners) == 1 else 'split'} the pot of {stakes.pot(state)}!"
    if deciding and deciding[-1].turn.five_alike:
        return "wins with five of a kind!"
    if len(state.players) == 1:
        return f"finishes with {total}."
    if len(state.contest.lineup) == 1:
        return "wins: the others have left."
    if deciding[-1].stage is Stage.ROLL_OFF:
        return "wins the roll-off!"
    mark = counted(won, "round") if rules.format is Format.BEST_OF else total
    return f"wins with {mark}!" if len(winners) == 1 else f"draw on {mark}."


def explain_result(state: State) -> str:
    return f"{named(state, state.winners)} {how_it_was_won(state)}"


def explain_drinks(state: State) -> str:
    buyers = [seat for seat, rounds in enumerate(stakes.drinks(state)) if rounds]
    verb = "buys" if len(buyers) == 1 else "buy"
    return f"{named(state, buyers)} {verb} the drinks." if buyers else ""
