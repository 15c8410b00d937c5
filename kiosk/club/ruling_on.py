"""Which rulings a competition allows, and making them and taking them back."""

from dataclasses import replace

from kiosk.club.competition import MOST_ENTRANTS, Competition, Kind
from kiosk.club.matches import How
from kiosk.club.refusals import Refusal, require
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.options import Format, Tie

MOST_SCORE = 99_999


def open_byes(competition: Competition) -> tuple[str, ...]:
    """Those who had a bye in the draw, and have not begun their next match."""
    if competition.kind is Kind.LEAGUE or competition.is_over:
        return ()
    first, *later = competition.rounds
    begun = {
        entrant
        for matches in later
        for match in matches
        if match.result or competition.adjournment(match)
        for entrant in match.pair
    }
    byes = (match.first for match in first if match.result and match.result.how is How.BYE)
    has_room = len(competition.all_entrants) < MOST_ENTRANTS
    return tuple(entrant for entrant in byes if entrant and entrant not in begun and has_room)


def still_in(competition: Competition) -> frozenset[str]:
    """Those with a match left to play."""
    left = (match for match in competition.matches if not (match.result or competition.is_over))
    return frozenset(entrant for match in left for entrant in match.pair)


def _has_a_score(ruling: Ruling) -> bool:
    parts = [dict(ruling.totals or ()), *filter(None, [dict(ruling.rounds)])]
    in_range = all(0 <= score <= MOST_SCORE for part in parts for score in part.values())
    return in_range and all(part.keys() == ruling.entrants for part in parts)


def _allows(competition: Competition, ruling: Ruling) -> bool:
    about, winners, is_league = (
        ruling.entrants,
        set(ruling.winners),
        competition.kind is Kind.LEAGUE,
    )
    is_one_still_in = len(about) == 1 and about <= still_in(competition)
    match ruling.verdict:
        case Verdict.NO_SHOW:
            return bool(competition.ready_match(about, ruling.leg)) and winners < about
        case Verdict.OVERRULED | Verdict.ENTERED:
            is_decided = (bool(winners) and winners < about) or (winners == about and is_league)
            is_scored = _has_a_score(ruling) or ruling.verdict is Verdict.OVERRULED
            return bool(competition.match(about, ruling.leg)) and is_decided and is_scored
        case Verdict.DROP_OUT:
            return is_one_still_in and is_league
        case Verdict.REPLACED:
            return is_one_still_in and bool(ruling.newcomer)
        case Verdict.LATE_ENTRY:
            return len(about) == 1 and about <= {*open_byes(competition)} and bool(ruling.newcomer)
        case Verdict.ENDED:
            return not competition.is_over


def with_ruling(competition: Competition, ruling: Ruling) -> Competition:
    require(ruling.newcomer not in competition.people, Refusal.ALREADY_ENTERED)
    require(_allows(competition, ruling))
    numbered = replace(ruling, number=competition.next_number)
    return replace(competition, rulings=(*competition.rulings, numbered))


def without_ruling(competition: Competition, number: int) -> Competition:
    kept = tuple(ruling for ruling in competition.rulings if ruling.number != number)
    require(kept != competition.rulings)
    return replace(competition, rulings=kept)


def winners_by(scored: Ruling, competition: Competition) -> tuple[str, ...]:
    """None if the score leaves it open, as when a tie goes to a roll-off."""
    rules, scores = competition.rules, dict(scored.rounds or scored.totals or ())
    best = tuple(entrant for entrant, score in scores.items() if score == max(scores.values()))
    is_decided = len(best) == 1 or (rules.tie is Tie.DRAW and competition.kind is Kind.LEAGUE)
    return best if is_decided and rules.format is not Format.WHO_BUYS else ()
