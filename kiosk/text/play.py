"""What a move did, and how a game ended."""

from kiosk.rules import stakes
from kiosk.rules.buying import BuyingNews, Development, buying_news
from kiosk.rules.contest import FIVE_ALIKE, Stage
from kiosk.rules.events import Join, Keep, Leave, Pass, Rename, Source, Throw
from kiosk.rules.game import Roll, Step
from kiosk.rules.moments import Moment
from kiosk.rules.options import Format, Stakes
from kiosk.rules.state import Opening, Score, State
from kiosk.rules.turn import MIDNIGHT, PAIR_BONUS, STRAIGHT_BONUS, Turn
from kiosk.text.language import for_tr, tr, tr_plural
from kiosk.text.settings import berth_names
from kiosk.text.words import listed, name_of, named, sentences, spaced

MOMENTS = {
    Moment.FIVE_OF_A_KIND: for_tr("Five of a kind!"),
    Moment.STRAIGHT: for_tr("A straight!"),
    Moment.PAIR: for_tr("A pair!"),
    Moment.MIDNIGHT: for_tr("Midnight!"),
    Moment.RESCUE: for_tr("Saved on the last throw!"),
    Moment.MINIMUM: for_tr("Minimum!"),
    Moment.SINKING: for_tr("Sunk!"),
}
_CARGOES = {
    MIDNIGHT: for_tr("Cargo {score}: midnight!"),
    PAIR_BONUS: for_tr("Cargo {score}: a pair!"),
    STRAIGHT_BONUS: for_tr("Cargo {score}: a straight!"),
}
_LEGS = {
    Stage.OPENING: for_tr("Throw for first"),
    Stage.ROLL_OFF: for_tr("Roll-off"),
    Stage.BUY_OFF: for_tr("Who buys"),
}
_DEVELOPMENTS = {
    Development.NOBODY_LEAVES: for_tr("All level: nobody leaves."),
    Development.FINAL: for_tr("{names} play the final."),
    Development.NO_HORSE: for_tr("A tie: no horse."),
    Development.HORSE: for_tr("A horse on {names}."),
    Development.HORSE_APIECE: for_tr("A horse apiece!"),
    Development.SECOND_HORSE: for_tr("A second horse on {names}."),
}
_LIMITS = {1: for_tr("One throw to beat it."), 2: for_tr("Two throws to beat it.")}
_NAMED_SCORES = {
    0: for_tr("No crew"),
    PAIR_BONUS: for_tr("Pair: 100"),
    STRAIGHT_BONUS: for_tr("Straight: 500"),
    FIVE_ALIKE: for_tr("Five of a kind"),
}


def name_of_score(points: int) -> str:
    return tr(_NAMED_SCORES[points]) if points in _NAMED_SCORES else str(points)


def name_of_leg(stage: Stage, number: int) -> str:
    return tr(_LEGS[stage]) if stage in _LEGS else tr("Round {number}", number=number + 1)


def what_banked(roll: Roll) -> str:
    turn = roll.after
    if banked := berth_names(turn.rules)[len(roll.before.banked) : len(turn.banked)]:
        return tr("{berths} banked.", berths=listed(banked))
    if turn.has_crew:
        return ""
    return tr("Nothing more banked.") if turn.banked else tr("Nothing banked.")


def sent_back(turn: Turn) -> str:
    aboard = len(turn.banked)
    early = [face for face in turn.rules.berths[aboard + 1 :] if face in turn.known_loose]
    if not early:
        return ""
    berth = berth_names(turn.rules)[aboard]
    if len(early) == 1:
        return tr("The {face} goes back: no {berth} yet.", face=early[0], berth=berth)
    return tr(
        "The {one} and the {other} go back: no {berth} yet.",
        one=early[0],
        other=early[1],
        berth=berth,
    )


def still_needed(turn: Turn) -> str:
    berths = zip(turn.rules.berths, berth_names(turn.rules), strict=True)
    wanted = [tr("a {face} ({berth})", face=face, berth=berth) for face, berth in berths]
    return tr("Still needs {dice}.", dice=listed(wanted[len(turn.banked) :]))


def explain_roll(roll: Roll) -> str:
    """What banked, why a die went back, and what is still needed."""
    turn = roll.after
    if turn.five_alike:
        return tr(MOMENTS[Moment.FIVE_OF_A_KIND])
    if turn.has_crew:
        cargo = _CARGOES.get(turn.score, for_tr("Cargo {score}."))
        return sentences(what_banked(roll), tr(cargo, score=turn.score))
    ending = tr("Bust!") if turn.bust else tr("No crew, so no cargo.")
    rest = still_needed(turn) if turn.throws_left else ending
    return sentences(what_banked(roll), sent_back(turn), rest)


def explain_score(score: Score, state: State) -> str:
    name = name_of(state.players[score.seat])
    if score.turn.five_alike:
        return tr("{name} throws five alike.", name=name)
    return tr("{name} scores {score}.", name=name, score=score.points)


def explain_outcome(outcome: Opening | Roll | Score, state: State) -> str:
    if isinstance(outcome, Opening):
        return tr("{name} throws a {face}.", name=named(state, [outcome.seat]), face=outcome.face)
    return explain_roll(outcome) if isinstance(outcome, Roll) else explain_score(outcome, state)


def _end_of_round(before: State, after: State) -> str:
    rules, best = after.rules, after.round_winners[-1]
    if rules.format is Format.POT and after.round > before.round:
        return tr("A tie: everyone antes again, and the pot is {pot}.", pot=stakes.pot(after))
    name = named(after, best)
    if rules.at_stake is Stakes.GOLD:
        if len(best) > 1:
            return tr("A tied round: its gold carries.")
        pieces = stakes.gold(after)[0][best[0]] - stakes.gold(before)[0][best[0]]
        return tr_plural(
            "{name} takes {n} gold piece.", "{name} takes {n} gold pieces.", pieces, name=name
        )
    if rules.format is not Format.BEST_OF:
        return ""
    return tr("{name} takes the round.", name=name) if len(best) == 1 else tr("The round is tied.")


def _who_buys(state: State, seats: list[int]) -> str:
    names = named(state, seats)
    return tr_plural("{names} buys the drinks.", "{names} buy the drinks.", len(seats), names=names)


def _are_safe(names: str, count: int) -> str:
    return tr_plural("{names} is safe.", "{names} are safe.", count, names=names)


def _explain_buying(news: BuyingNews, state: State) -> str:
    names = named(state, news.seats) if news.seats else ""
    if news.development is Development.SAFE:
        return _are_safe(names, len(news.seats))
    return tr(_DEVELOPMENTS[news.development], names=names)


def _limit_set_by(step: Step) -> str:
    contest, scored = step.after.contest, len(step.after.scores) - len(step.before.scores)
    has_just_led = 0 < len(contest.points) <= scored and not step.after.over
    limit = contest.throws_allowed
    return tr(_LIMITS[limit]) if has_just_led and limit in _LIMITS else ""


def explain_consequences(step: Step) -> str:
    """What a move meant beyond its own turn: stakes, and who plays on."""
    before, after = step.before, step.after
    parts = []
    if after.rules.at_stake is Stakes.ZERO_BUYS and stakes.drinks(after) != stakes.drinks(before):
        parts.append(_who_buys(before, [before.seat]) if step.roll else "")
    if len(after.round_winners) > len(before.round_winners):
        parts.append(_end_of_round(before, after))
    news = buying_news(after.rules, before.contest, after.contest)
    parts += [*(_explain_buying(each, after) for each in news), _limit_set_by(step)]
    if after.finished_early and not before.finished:
        parts.append(tr("Finished early: nobody could catch up."))
    elif after.contest != before.contest and not step.is_seating and not after.contest.points:
        who = named(after, after.contest.order)
        if after.stage is Stage.OPENING:
            parts.append(tr("{names} tie, and throw again.", names=who))
        elif after.stage is Stage.ROLL_OFF:
            parts.append(tr("{names} tie: one more turn each.", names=who))
        elif after.stage is Stage.BUY_OFF:
            parts.append(tr("{names} are lowest: one more turn each to see who buys.", names=who))
        elif before.stage is Stage.OPENING:
            parts.append(tr("{name} starts.", name=name_of(after.player)))
    return sentences(*parts)


def explain_step(step: Step) -> str:
    news: str
    match step.move:
        case Keep(face):
            news = tr("The {face} stays.", face=face)
        case Join(player):
            news = tr("{name} joins.", name=name_of(player))
        case Rename(seat, player) if player.id == step.before.players[seat].id:
            news = ""  # the landlord's doing, and the old name may be a banned one
        case Rename(seat, player):
            news = tr("{old} is now {new}.", old=named(step.before, [seat]), new=name_of(player))
        case Leave(seat):
            news = tr("{name} leaves.", name=named(step.after, [seat]))
        case Pass():
            news = tr("{name} passes the dice on, and scores 0.", name=name_of(step.before.player))
        case _:
            news = sentences(*(explain_outcome(each, step.after) for each in step.outcomes()))
    return sentences(news, explain_consequences(step))


def summary_of(step: Step) -> str:
    """A throw or a whole turn, in a word or two."""
    if isinstance(step.move, Throw) and step.source is not Source.REPORTED:
        return spaced(tuple(sorted(step.move.faces)))
    turn = step.roll.after if step.roll else step.after.scores[-1].turn
    if turn.five_alike:
        return tr("five of a kind")
    if turn.has_crew:
        return tr("cargo {score}", score=turn.score)
    if not step.roll:
        return tr("no crew")
    banked = berth_names(turn.rules)[len(step.roll.before.banked) : len(turn.banked)]
    return listed(banked) if banked else tr("nothing banked")


def explain_result(state: State, name: str | None = None) -> str:
    """`name` is put in place of the winners' names."""
    winners, rules, count = state.winners, state.rules, len(state.winners)
    name = named(state, winners) if name is None else name
    total, won = state.totals[winners[0]], state.contest.rounds_won[winners[0]]
    deciding = [score for score in state.scores if score.stage is not Stage.BUY_OFF]
    if rules.format is Format.WHO_BUYS:
        return _are_safe(name, count)
    if rules.format is Format.POT:
        one, many = (
            for_tr("{name} takes the pot of {pot}!"),
            for_tr("{name} split the pot of {pot}!"),
        )
        return tr(one if count == 1 else many, name=name, pot=stakes.pot(state))
    if deciding and deciding[-1].turn.five_alike:
        return tr("{name} wins with five of a kind!", name=name)
    if len(state.players) == 1:
        return tr("{name} finishes with {total}.", name=name, total=total)
    if len(state.contest.lineup) == 1:
        return tr("{name} wins: the others have left.", name=name)
    if deciding[-1].stage is Stage.ROLL_OFF:
        return tr("{name} wins the roll-off!", name=name)
    if rules.format is Format.BEST_OF and count == 1:
        return tr_plural(
            "{name} wins with {n} round!", "{name} wins with {n} rounds!", won, name=name
        )
    if rules.format is Format.BEST_OF:
        return tr_plural("{name} draw on {n} round.", "{name} draw on {n} rounds.", won, name=name)
    if count == 1:
        return tr("{name} wins with {total}!", name=name, total=total)
    return tr("{name} draw on {total}.", name=name, total=total)


def explain_drinks(state: State) -> str:
    buyers = [seat for seat, rounds in enumerate(stakes.drinks(state)) if rounds]
    return _who_buys(state, buyers) if buyers else ""
